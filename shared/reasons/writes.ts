import { command, wording } from './wording.ts';

/** The journal's refusals. */
export const WRITES = {
  not_in_notebook: wording<{ noun: string; id: string; listed_by: string }>({
    code: 'NOT_FOUND',
    agent: ({ noun, id, listed_by }) => `This notebook has no ${noun} "${id}". Call ${listed_by} for the ids.`,
    person: ({ noun, id, listed_by }) => `This notebook has no ${noun} "${id}". ${command(listed_by)} shows the ids.`,
  }),
  write_unknown: wording({
    code: 'MUTATION_UNKNOWN',
    agent: () =>
      "The write may or may not have landed, and is never repeated blindly. Make the same call again later, with the same idempotency_key if it has one, to check. Do not reword it. If it never shows, the user can release it in the extension's popup.",
    person: () =>
      "The write may or may not have landed, and is never repeated blindly. Run the same command again later, with the same key if you gave one, to check. If it never shows, release it in the extension's popup.",
  }),
  write_halfway: wording({
    code: 'MUTATION_UNKNOWN',
    agent: () =>
      'The write stopped halfway. Make the same call again, with the same idempotency_key: it goes on from where it stopped.',
    person: () =>
      'The write stopped halfway. Run the same command again, with the same key: it goes on from where it stopped.',
  }),
  deleted_since: wording<{ noun: string; id: string }>({
    code: 'NOT_FOUND',
    agent: ({ noun, id }) =>
      `That write was made earlier, and the ${noun} ${id} has been deleted since. To make it again, use a new idempotency_key.`,
    person: ({ noun, id }) =>
      `That write was made earlier, and the ${noun} ${id} has been deleted since. To make it again, use a new --idempotency-key.`,
  }),
  key_reused: wording<{ operation: string }>({
    code: 'REQUEST_KEY_CONFLICT',
    agent: ({ operation }) =>
      `That idempotency_key was used for another request (${operation}). Use a new key for a new request.`,
    person: ({ operation }) =>
      `That --idempotency-key was used for another request (${operation}). Use a new key for a new request.`,
  }),
};
