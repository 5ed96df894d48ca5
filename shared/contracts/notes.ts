import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { onNotebook } from './contract.ts';
import { cursor, id, idempotencyKey, line, text, title } from './fields.ts';
import { maybeFlag, maybeNumber, maybeText, paged, rows, written } from './results.ts';

const content = text(LIMITS.noteChars);
const version = line(100).optional();
/** The version that this session last read or wrote. */
const extra = { seen: version };

const saved = () => ({
  note_id: z.string(),
  version: maybeText().describe('If you now know the whole text'),
  changed_since: maybeFlag(),
  ...written(),
});

const list_notes = onNotebook({
  description: 'List notes, or read one whole with note_id.',
  output: () => ({
    notes: rows({
      id: z.string(),
      title: z.string(),
      content: z.string(),
      version: maybeText(),
      total_chars: maybeNumber(),
      is_source: maybeFlag(),
      is_saved_answer: maybeFlag(),
      looks_like_mind_map: maybeFlag(),
      updated_at: maybeText(),
    }).describe('In a listing, a long note is cut short, and has `total_chars` and no `version`'),
    ...paged(),
    truncated: maybeText(),
  }),
  effect: 'read',
  outdatedBy: ['writes'],
  core: true,
  input: { note_id: id.optional(), cursor },
  trial: [
    {
      input: ({ ids }) => ids.note && {},
      check: ({ notes }, { text }) => notes.some(({ content }) => content.trim() === text),
    },
  ],
});

const create_note = onNotebook({
  description: 'Create a note from content, or from an answer_id with clickable citations.',
  kinds: ['note', 'saved-answer'],
  changesSources: true,
  output: () => ({ ...saved(), title: maybeText().describe('Of a saved answer, since Google gives it its own') }),
  effect: 'create',
  core: true,
  input: {
    title: title.optional(),
    content: content.optional(),
    answer_id: id.optional(),
    as_source: z.boolean().optional().describe('Let questions draw on it'),
    idempotency_key: idempotencyKey,
  },
  trial: [
    {
      stage: 'make',
      input: ({ text }) => ({ content: text }),
      keep: ({ note_id }, { ids }) => {
        ids.note = note_id;
      },
    },
    {
      name: 'saved answer',
      input: ({ ids }) => ids.answer && { answer_id: ids.answer },
      keep: ({ note_id }, { ids }) => {
        ids.savedAnswer = note_id;
      },
    },
  ],
});

const update_note = onNotebook({
  description: "Replace a note's title or content, or append to it. CONFLICT if it changed since you read it.",
  kinds: ['note-update', 'note-append'],
  output: () => ({ ...saved(), warning: maybeText() }),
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
  trial: [{ input: ({ ids }) => ids.note && { note_id: ids.note, append: 'One more line.' } }],
});

const delete_note = onNotebook({
  description: 'Delete a note for good.',
  kinds: ['note-deletion'],
  output: () => ({ note_id: z.string(), ...written() }),
  effect: 'change',
  changesSources: true,
  core: true,
  input: { note_id: id, version, idempotency_key: idempotencyKey },
  extra,
  trial: [
    { stage: 'remove', input: ({ ids }) => ids.note && { note_id: ids.note } },
    { name: 'saved answer', stage: 'remove', input: ({ ids }) => ids.savedAnswer && { note_id: ids.savedAnswer } },
  ],
});

export const tools = { list_notes, create_note, update_note, delete_note };
