import * as z from 'zod';
import { onNotebook } from './contract.ts';
import { cursor, id } from './fields.ts';

export const list_sources = onNotebook({
  description: 'List the sources with their ids and status.',
  returns:
    '`sources[{id, title, type, status, url, words, added_at}]`, with `drive_status` for a Drive link. Notes that count as sources are in `source_notes`.',
  effect: 'read',
  core: true,
  input: { cursor },
});

export const read_source = onNotebook({
  description: "Read a source's text as Markdown, a page at a time.",
  returns:
    '`title`, `text`, `total_chars`, `next_cursor`. The `cursor` of a shortened citation opens the source at that passage.',
  effect: 'read',
  input: {
    source_id: id,
    cursor,
    max_chars: z.int().min(100).max(1_000_000).optional().describe('Page size; default 7 KB'),
  },
});
