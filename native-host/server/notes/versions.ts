import type { ServerPart } from '../session/part.ts';

export const update_note: ServerPart<'update_note'> = (input, session, activity) =>
  session.send('update_note', { ...input, seen: session.noteVersions.get(input.note_id) }, activity);

export const delete_note: ServerPart<'delete_note'> = (input, session, activity) =>
  session.send('delete_note', { ...input, seen: session.noteVersions.get(input.note_id) }, activity);
