import { LIMITS } from '../limits.ts';
import { onNotebook } from './contract.ts';
import { cursor, id, idempotencyKey, text, title } from './fields.ts';

const content = text(LIMITS.noteChars);

export const list_notes = onNotebook({
  description: 'List notes, or read one whole with note_id.',
  returns: '`notes[{id, title, content, updated_at}]`. In a listing, a long note is cut short and has `total_chars`.',
  effect: 'read',
  core: true,
  input: { note_id: id.optional(), cursor },
});

export const create_note = onNotebook({
  description: 'Create a note. Questions do not draw on it; use add_source for that.',
  returns: '`note_id`.',
  effect: 'create',
  core: true,
  input: { title: title.default('Untitled note'), content, idempotency_key: idempotencyKey },
});

export const update_note = onNotebook({
  description: "Replace a note's title, content or both.",
  returns: '`note_id`.',
  effect: 'change',
  changesSources: true,
  input: { note_id: id, title: title.optional(), content: content.optional(), idempotency_key: idempotencyKey },
});

export const delete_note = onNotebook({
  description: 'Delete a note for good.',
  returns: '`note_id`.',
  effect: 'change',
  changesSources: true,
  core: true,
  input: { note_id: id, idempotency_key: idempotencyKey },
});
