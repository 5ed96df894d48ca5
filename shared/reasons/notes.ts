import { command, wording } from './wording.ts';

/** Changes that would lose some of a note's text. */
export const NOTES = {
  note_changed: wording<{ because: string; version: string }>({
    code: 'CONFLICT',
    agent: ({ because }) =>
      `${because}, so nothing was changed now. Read it with list_notes and note_id, then call again with its version and a new idempotency_key. An append needs no version.`,
    person: ({ because, version }) =>
      `${because}, so nothing was changed now. Read the note again, then give its version, which is now ${version}. An append needs no version.`,
  }),
  note_shortened: wording({
    code: 'INVALID_ARGUMENT',
    agent: () =>
      'That is the shortened text from a listing, and the rest of the note would be lost. Read it whole with list_notes and note_id, or use append.',
    person: () =>
      `That is the shortened text from a listing, and the rest of the note would be lost. Read it whole with ${command('list_notes')} and --note-id, or use --append.`,
  }),
};
