import * as z from 'zod';
import type { Grant } from '../allowlist.ts';
import { LIMITS } from '../limits.ts';
import type { Fields } from '../rpc.ts';
import { onNotebook } from './contract.ts';
import { cursor, id, idempotencyKey, ids, line, pageSize, sourceIds, text, title } from './fields.ts';
import { paths, place, traced } from './places.ts';
import { failedItems, maybeFlag, maybeNumber, maybeText, paged, rows, textPage, texts, written } from './results.ts';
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

export const ONE_TITLE = 'A title is for one source. Leave it out, or add them one by one. Nothing was added.';

const GRANTS_BY_TYPE: Record<string, Grant[]> = { url: ['web'], drive: ['drive'] };

const labelName = line(200);
export const label = labelName.optional().describe('Only sources with this label');
const duplicateOf = () => maybeText().describe('An older source with the same URL or Drive file');

export const addedSource = () => ({
  id: z.string(),
  title: z.string(),
  status: z.string(),
  url: maybeText(),
  words: maybeNumber(),
  duplicate_of: duplicateOf(),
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
      labels: texts().optional(),
      duplicate_of: duplicateOf(),
      is_stale: maybeFlag().describe('The Drive file has changed since Google read it'),
    }),
    source_notes: rows({ id: z.string(), title: z.string() }).optional().describe('Notes that count as sources'),
    message: maybeText().describe('How many sources there are, when none matches'),
    warning: maybeText().describe('Labels or freshness could not be read'),
    ...paged(),
  }),
  effect: 'read',
  outdatedBy: ['writes'],
  core: true,
  input: {
    status: z.enum(['ready', 'processing', 'pending', 'failed']).optional(),
    label,
    query: line(500).optional().describe('Words in the title or URL'),
    cursor,
  },
  trial: [{ input: () => ({}), check: ({ total, warning }, { ids }) => total >= ids.sources.length && !warning }],
});

const read_source = onNotebook({
  description: "Read a source's text as Markdown, a page at a time.",
  output: () => ({
    source_id: z.string(),
    title: maybeText(),
    version: maybeText().describe('Of a note that was read whole'),
    keywords: texts().optional().describe('Of a guide'),
    ...textPage(),
  }),
  effect: 'read',
  outdatedBy: ['writes'],
  input: {
    source_id: id,
    guide: z.boolean().optional().describe("Google's summary and keywords instead"),
    cursor,
    max_chars: pageSize,
  },
  trial: [
    { input: ({ ids }) => ids.sources[0] && { source_id: ids.sources[0] }, check: ({ text }) => /\btea\b/i.test(text) },
    {
      name: 'guide',
      input: ({ ids }) => ids.sources[0] && { source_id: ids.sources[0], guide: true },
      check: ({ text }) => text !== '',
    },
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
  input: { query: line(2000), source_ids: sourceIds, paths, label, cursor },
  trial: [{ input: () => ({ query: 'tea' }), check: ({ total }) => total > 0 }],
});

const add_source = onNotebook({
  description: 'Add text, web or YouTube URLs, local files or Drive links as sources.',
  kinds: ['source', 'source-rename'],
  output: addedSources,
  effect: 'create',
  outdatedBy: ['files'],
  changesSources: true,
  core: true,
  grants: ({ type }) => GRANTS_BY_TYPE[type] ?? [],
  input: {
    type: z.enum(['text', 'url', 'file', 'drive']),
    content: text(LIMITS.textChars).describe('The text, or paths or links one a line'),
    title: title.optional(),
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

const update_source = onNotebook({
  description: 'Rename, label or refresh a source.',
  kinds: ['source-rename', 'label', 'source-labels', 'source-refresh', 'source', 'source-deletion'],
  output: () => ({
    source_id: z.string().describe('A web page that was refreshed has a new one'),
    title: maybeText(),
    labels: texts().optional(),
    replaced: maybeText().describe('The id of the old copy, which was removed'),
    warning: maybeText(),
    failed: failedItems().describe('The parts that failed after another had been done'),
    ...written(),
  }),
  effect: 'change',
  changesSources: true,
  input: {
    source_id: id,
    title: title.optional(),
    labels: z.array(labelName).max(20).optional().describe('Replaces its labels'),
    refresh: z.boolean().optional().describe('Fetch a web page or Drive file again'),
    idempotency_key: idempotencyKey,
  },
  trial: [
    {
      name: 'title and label',
      input: ({ ids }) => ids.sources[0] && { source_id: ids.sources[0], title: 'Tea', labels: ['Drinks'] },
      check: ({ failed }) => !failed.length,
    },
    {
      name: 'refresh of a Drive file',
      input: ({ ids, driveLink }) => driveLink && { source_id: ids.sources.at(-1), refresh: true },
    },
  ],
});

const label_sources = onNotebook({
  description: 'Give the ids of the sources that have a label.',
  output: () => ({ source_ids: texts() }),
  effect: 'read',
  input: { label: labelName },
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

export const tools = { list_sources, read_source, search_sources, add_source, update_source, delete_source };
export const steps = { label_sources };
