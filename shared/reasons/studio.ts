import { command, wording } from './wording.ts';

/** Studio work. */
export const STUDIO = {
  artifact_not_ready: wording<{ kind: string; id: string }>({
    code: 'IN_PROGRESS',
    agent: ({ kind, id }) => `The ${kind} ${id} is still not ready. list_artifacts shows when it is.`,
    person: ({ kind, id }) => `The ${kind} ${id} is still not ready. ${command('list_artifacts')} shows when it is.`,
  }),
  artifact_in_review: wording<{ id: string }>({
    code: 'CONFLICT',
    agent: ({ id }) =>
      `The deck ${id} is only an outline, and waiting will not change that. Ask the user to approve the outline in the web app, then call again.`,
    person: ({ id }) => `The deck ${id} is only an outline. Approve it in the web app, then try again.`,
  }),
  artifact_is_note: wording<{ is_marked: boolean }>({
    code: 'INVALID_ARGUMENT',
    agent: ({ is_marked }) =>
      `That mind map is stored as a note, and was not deleted. ${is_marked ? 'Ask the user to delete it in the web app' : 'Use delete_note'}.`,
    person: ({ is_marked }) =>
      `That mind map is stored as a note, and was not deleted. ${is_marked ? 'Delete it in the web app' : `Use ${command('delete_note')}`}.`,
  }),
  artifact_unnamed: wording({
    code: 'INVALID_ARGUMENT',
    agent: () => 'Give artifact_id, or a kind for the newest of that kind. list_artifacts shows both.',
    person: () => `Give --artifact-id, or --kind for the newest of that kind. ${command('list_artifacts')} shows both.`,
  }),
  no_artifact_of_kind: wording<{ kind: string | undefined; made_by: string }>({
    code: 'NOT_FOUND',
    agent: ({ kind, made_by }) => `This notebook has no ${kind} yet. Call ${made_by} first.`,
    person: ({ kind, made_by }) => `This notebook has no ${kind} yet. Run ${command(made_by)} first.`,
  }),
  artifact_of_other_kind: wording<{ kind: string; wanted: string }>({
    code: 'INVALID_ARGUMENT',
    agent: ({ kind, wanted }) =>
      `That artifact's kind is ${kind}, not ${wanted}. Use download_artifact with its id alone.`,
    person: ({ kind, wanted }) =>
      `That artifact's kind is ${kind}, not ${wanted}. Use ${command('download_artifact')} with its id alone.`,
  }),
  artifact_without_text: wording<{ kind: string }>({
    code: 'INVALID_ARGUMENT',
    agent: ({ kind }) => `That ${kind} has no text. Use download_artifact.`,
    person: ({ kind }) => `That ${kind} has no text. Use ${command('download_artifact')}.`,
  }),
};
