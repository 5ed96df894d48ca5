import { LIMITS } from '../limits.ts';
import { onNotebook } from './contract.ts';
import { cursor, id, idempotencyKey, line, text, title } from './fields.ts';

const content = text(LIMITS.noteChars);
const version = line(100).optional();
/** The version that this session last read or wrote. */
const extra = { seen: version };

export const list_notes = onNotebook({
  description: 'List notes, or read one whole with note_id.',
  returns:
    '`notes[{id, title, content, version, updated_at}]`. In a listing, a long note is cut short, and has `total_chars` and no `version`.',
  effect: 'read',
  outdatedBy: ['writes'],
  core: true,
  input: { note_id: id.optional(), cursor },
});

export const create_note = onNotebook({
  description: 'Create a note. Questions do not draw on it; use add_source for that.',
  returns: '`note_id`, `version`.',
  effect: 'create',
  core: true,
  input: { title: title.default('Untitled note'), content, idempotency_key: idempotencyKey },
});

export const update_note = onNotebook({
  description: "Replace a note's title or content, or append to it. CONFLICT if it changed since you read it.",
  returns: '`note_id`, and `version` if you now know the whole text.',
  effect: 'change',
  changesSources: true,
  input: {
    note_id: id,
    title: title.optional(),
    content: content.optional(),
    append: content.optional(),
    version,
    idempotency_key: idempotencyKey,
  },
  extra,
});

export const delete_note = onNotebook({
  description: 'Delete a note for good.',
  returns: '`note_id`.',
  effect: 'change',
  changesSources: true,
  core: true,
  input: { note_id: id, version, idempotency_key: idempotencyKey },
  extra,
});
