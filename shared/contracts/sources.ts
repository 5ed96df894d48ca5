import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { onNotebook } from './contract.ts';
import { cursor, id, idempotencyKey, ids, line, pageSize, sourceIds, text, title } from './fields.ts';

/** A local file that the server has opened for the worker to read. */
export const OfferedFile = z.object({
  handle: z.string(),
  name: z.string(),
  mime: z.string(),
  size: z.int().positive().max(LIMITS.fileBytes),
  sha256: z.string(),
});
export type OfferedFile = z.infer<typeof OfferedFile>;

export const list_sources = onNotebook({
  description: 'List the sources with their ids and status.',
  returns:
    '`sources[{id, title, type, status, url, words, added_at}]`, with `drive_status` for a Drive link. Notes that count as sources are in `source_notes`.',
  effect: 'read',
  outdatedBy: ['writes'],
  core: true,
  input: { cursor },
});

export const read_source = onNotebook({
  description: "Read a source's text as Markdown, a page at a time.",
  returns:
    '`title`, `text`, `total_chars`, `next_cursor`. The `cursor` of a shortened citation opens the source at that passage.',
  effect: 'read',
  outdatedBy: ['writes'],
  input: {
    source_id: id,
    cursor,
    max_chars: pageSize,
  },
});

export const search_sources = onNotebook({
  description: 'Find the passages that best match a query, without generating an answer.',
  returns: '`passages[{source_id, title, text, cursor}]`, best first. `read_source` opens a source at a `cursor`.',
  effect: 'read',
  outdatedBy: ['writes'],
  input: { query: line(2000), source_ids: sourceIds, cursor },
});

export const add_source = onNotebook({
  description: 'Add text, web or YouTube URLs, a local file or Drive links as sources.',
  returns: '`sources[{id, title, status}]` and `failed[{item, code, message}]`. It is `ok` unless every item failed.',
  effect: 'create',
  outdatedBy: ['files'],
  changesSources: true,
  core: true,
  grants: ({ type }) => (type === 'url' ? ['web'] : type === 'drive' ? ['drive'] : []),
  input: {
    type: z.enum(['text', 'url', 'file', 'drive']),
    content: text(LIMITS.textChars).describe('The text, a path, or links one a line'),
    title: title.optional().describe('For text or a file'),
    wait_until_ready: z.boolean().default(true),
    idempotency_key: idempotencyKey,
  },
  extra: { file: OfferedFile.optional() },
});

export const delete_source = onNotebook({
  description: 'Delete sources for good.',
  returns: '`deleted[]` and `failed[]`.',
  effect: 'change',
  changesSources: true,
  input: { source_ids: ids, idempotency_key: idempotencyKey },
});
