import * as z from 'zod';
import type { Grant } from '../allowlist.ts';
import { LIMITS } from '../limits.ts';
import type { Fields } from '../rpc.ts';
import { onNotebook } from './contract.ts';
import { cursor, id, idempotencyKey, ids, line, pageSize, sourceIds, text, title } from './fields.ts';
import { paths, place, traced } from './places.ts';
import { failedItems, maybeNumber, maybeText, paged, rows, textPage, texts, written } from './results.ts';
import type { TrialStep } from './trial.ts';

/** A local file that the server has opened for the worker to read. */
export const OfferedFile = z.object({
  handle: z.string(),
  name: z.string(),
  mime: z.string(),
  size: z.int().positive().max(LIMITS.fileBytes),
  sha256: z.string(),
});
export type OfferedFile = z.infer<typeof OfferedFile>;

const GRANTS_BY_TYPE: Record<string, Grant[]> = { url: ['web'], drive: ['drive'] };

export const addedSource = () => ({
  id: z.string(),
  title: z.string(),
  status: z.string(),
  url: maybeText(),
  words: maybeNumber(),
  warning: maybeText().describe('It was added, but may not be what was meant'),
});

export const addedSources = () => ({
  sources: rows(addedSource()),
  failed: failedItems().describe('The call is `ok` unless every item failed'),
  ...written(),
});

function addition(
  name: string,
  input: TrialStep<Fields>['input'],
): TrialStep<{ sources: { id: string; status: string }[] }> {
  return {
    name,
    stage: 'make',
    input,
    keep: ({ sources }, { ids }) => ids.sources.push(...sources.map(({ id }) => id)),
    check: ({ sources }) => sources.every(({ status }) => status === 'ready'),
  };
}

const list_sources = onNotebook({
  description: 'List the sources with their ids and status.',
  output: () => ({
    sources: rows({
      id: z.string(),
      title: z.string(),
      type: z.string(),
      status: z.string(),
      drive_status: maybeText(),
      url: maybeText(),
      words: maybeNumber(),
      added_at: maybeText(),
    }),
    source_notes: rows({ id: z.string(), title: z.string() }).optional().describe('Notes that count as sources'),
    ...paged(),
  }),
  effect: 'read',
  outdatedBy: ['writes'],
  core: true,
  input: { cursor },
  trial: [{ input: () => ({}), check: ({ total }, { ids }) => total >= ids.sources.length }],
});

const read_source = onNotebook({
  description: "Read a source's text as Markdown, a page at a time.",
  output: () => ({
    source_id: z.string(),
    title: maybeText(),
    version: maybeText().describe('Of a note that was read whole'),
    ...textPage(),
  }),
  effect: 'read',
  outdatedBy: ['writes'],
  input: {
    source_id: id,
    cursor,
    max_chars: pageSize,
  },
  trial: [
    { input: ({ ids }) => ids.sources[0] && { source_id: ids.sources[0] }, check: ({ text }) => /\btea\b/i.test(text) },
  ],
});

const passage = () => ({ source_id: z.string(), title: maybeText(), text: z.string(), cursor: z.string() });

const search_sources = onNotebook({
  description: 'Find the passages that best match a query, without generating an answer.',
  output: () => ({
    passages: rows({ ...passage(), ...place() }).describe(
      'Best first. `read_source` opens a source at the `cursor` of a passage or of a shortened citation',
    ),
    ...paged(),
  }),
  reply: () => ({ passages: rows({ ...passage(), ...traced() }), ...paged() }),
  effect: 'read',
  outdatedBy: ['writes'],
  input: { query: line(2000), source_ids: sourceIds, paths, cursor },
  trial: [{ input: () => ({ query: 'tea' }), check: ({ total }) => total > 0 }],
});

const add_source = onNotebook({
  description: 'Add text, web or YouTube URLs, a local file or Drive links as sources.',
  kinds: ['source', 'source-rename'],
  output: addedSources,
  effect: 'create',
  outdatedBy: ['files'],
  changesSources: true,
  core: true,
  grants: ({ type }) => GRANTS_BY_TYPE[type] ?? [],
  input: {
    type: z.enum(['text', 'url', 'file', 'drive']),
    content: text(LIMITS.textChars).describe('The text, a path, or links one a line'),
    title: title.optional().describe('For text or a file'),
    wait_until_ready: z.boolean().default(true),
    idempotency_key: idempotencyKey,
  },
  extra: { file: OfferedFile.optional() },
  trial: [
    addition('text', ({ text }) => ({ type: 'text', content: text })),
    addition('web page', () => ({ type: 'url', content: 'https://en.wikipedia.org/wiki/Tea' })),
    addition('YouTube video', () => ({ type: 'url', content: 'https://www.youtube.com/watch?v=jNQXAC9IVRw' })),
    addition('upload', ({ file }) => ({ type: 'file', content: file, title: 'A renamed upload' })),
    addition('Drive file', ({ driveLink }) => (driveLink ? { type: 'drive', content: driveLink } : undefined)),
  ],
});

const delete_source = onNotebook({
  description: 'Delete sources for good.',
  kinds: ['source-deletion'],
  output: () => ({ deleted: texts(), failed: failedItems(), ...written() }),
  effect: 'change',
  changesSources: true,
  input: { source_ids: ids, idempotency_key: idempotencyKey },
  trial: [
    {
      stage: 'remove',
      input: ({ ids }) => ids.sources.length > 0 && { source_ids: ids.sources },
      check: ({ failed }) => !failed.length,
    },
  ],
});

export const tools = { list_sources, read_source, search_sources, add_source, delete_source };
