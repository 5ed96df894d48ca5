import * as z from 'zod';
import { ErrorBody } from '../errors.ts';
import { LISTED_KIND_NAMES, STUDIO_KIND_NAMES, STUDIO_KINDS } from '../studio-kinds.ts';
import { onNotebook } from './contract.ts';
import { cursor, id, idempotencyKey, line, pageSize, path, sourceIds, title } from './fields.ts';
import { leftOut, maybeText, paged, rows, textPage, written } from './results.ts';

const listedKind = z.enum(LISTED_KIND_NAMES);
const fileType = z.enum([...new Set(Object.values(STUDIO_KINDS).flatMap(({ files }) => Object.keys(files)))]);

/** Kinds that take other words for one option are told apart in its description. The worker checks the pairing. */
function option(name: string) {
  const kinds = Object.entries(STUDIO_KINDS).flatMap(([kind, { options }]) =>
    options[name] ? { kind, words: Object.keys(options[name]) } : [],
  );
  const [first] = kinds;
  return first && kinds.every(({ words }) => `${words}` === `${first.words}`)
    ? z
        .enum(first.words)
        .optional()
        .describe(kinds.map(({ kind }) => kind).join(', '))
    : line(40)
        .toLowerCase()
        .optional()
        .describe(kinds.map(({ kind, words }) => `${kind}: ${words.join('|')}`).join('; '));
}

function audioOption(name: string) {
  return z.enum(Object.keys(STUDIO_KINDS.audio.options[name] ?? {})).optional();
}

const prompt = z.string().trim().max(10_000).optional();
const generating = {
  language: line(12)
    .regex(/^[a-z]{2,3}([_-][a-z\d]+)*$/i, 'expected a code such as en, ja or pt_BR')
    .optional()
    .describe('Such as en, pt_BR'),
  source_ids: sourceIds,
  timeout_ms: z.int().min(1).max(3_600_000).optional().describe('Wait this long for it'),
};
const downloading = {
  destination_dir: path.optional().describe('Default: ~/Downloads. Over HTTP, omit it to get a url'),
};
const generated = () => ({
  artifact_id: z.string(),
  kind: z.string(),
  status: z.string().describe('Without `timeout_ms` the call returns once Google has started'),
  title: maybeText(),
  problem: ErrorBody.optional(),
  ...leftOut(),
  ...written(),
});
const fetched = () => ({
  artifact_id: z.string(),
  kind: z.string(),
  title: z.string(),
  format: z.string(),
  size: z.number(),
  created_at: maybeText(),
});
const downloaded = () => ({
  file_path: maybeText(),
  url: maybeText().describe('Over HTTP, in place of `file_path`'),
  expires_at: maybeText(),
  ...fetched(),
});

const generate_audio = onNotebook({
  description: 'Start an Audio Overview (podcast). Takes minutes and spends quota; then call download_audio.',
  runsOn: 'server',
  output: generated,
  effect: 'create',
  input: {
    custom_prompt: prompt,
    format: audioOption('format'),
    length: audioOption('length'),
    ...generating,
    idempotency_key: idempotencyKey.optional(),
  },
  trial: [
    {
      stage: 'make',
      input: ({ withMedia }) => withMedia && { length: 'short' },
      keep: ({ artifact_id }, { ids }) => {
        ids.audio = artifact_id;
      },
    },
  ],
});

const download_audio = onNotebook({
  description: 'Save the newest or the named Audio Overview as m4a, once it is ready.',
  runsOn: 'server',
  output: downloaded,
  effect: 'local',
  keptMinutes: 15,
  outdatedBy: ['writes'],
  input: { ...downloading, artifact_id: id.optional() },
  trial: [
    {
      input: ({ ids, folder }) => ids.audio && { artifact_id: ids.audio, destination_dir: folder },
      check: ({ size }) => size > 0,
    },
  ],
});

const generate_artifact = onNotebook({
  description:
    'Start Studio work. Spends quota; then call download_artifact or read_artifact. Each option defaults to its first listed value.',
  kinds: ['artifact'],
  output: generated,
  effect: 'create',
  input: {
    kind: z.enum(STUDIO_KIND_NAMES),
    prompt: prompt.describe('Focus or instructions'),
    format: option('format'),
    length: option('length'),
    style: option('style'),
    quantity: option('quantity'),
    difficulty: option('difficulty'),
    orientation: option('orientation'),
    detail: option('detail'),
    ...generating,
    idempotency_key: idempotencyKey,
  },
  trial: [
    {
      stage: 'make',
      input: () => ({ kind: 'flashcards', quantity: 'fewer' }),
      keep: ({ artifact_id }, { ids }) => {
        ids.artifact = artifact_id;
      },
    },
  ],
});

const list_artifacts = onNotebook({
  description: 'List Studio work with its status, newest first.',
  output: () => ({
    artifacts: rows({
      id: z.string(),
      kind: z.string(),
      title: z.string(),
      status: z.string(),
      created_at: maybeText(),
    }).describe('The status is `queued`, `generating`, `ready`, `failed`, `in_review` (it awaits a person), …'),
    ...paged(),
  }),
  effect: 'read',
  outdatedBy: ['writes'],
  input: { kind: listedKind.optional(), cursor },
  trial: [
    {
      input: ({ ids }) => ids.artifact && {},
      check: ({ artifacts }, { ids }) => artifacts.some(({ id }) => id === ids.artifact),
    },
  ],
});

const read_artifact = onNotebook({
  description: 'Read Studio work as Markdown, once it is ready. Not audio, video or a file.',
  output: () => ({
    artifact_id: z.string(),
    kind: z.string(),
    title: z.string(),
    ...textPage(),
  }),
  effect: 'read',
  outdatedBy: ['writes'],
  input: { artifact_id: id, cursor, max_chars: pageSize },
  trial: [{ input: ({ ids }) => ids.artifact && { artifact_id: ids.artifact } }],
});

const download_artifact = onNotebook({
  description: 'Save Studio work as a file, once it is ready: by id, or the newest of a kind.',
  output: downloaded,
  reply: fetched,
  effect: 'local',
  keptMinutes: 15,
  outdatedBy: ['writes'],
  input: {
    artifact_id: id.optional(),
    kind: listedKind.optional(),
    format: fileType.optional(),
    part: z.enum(['questions', 'answers']).optional().describe('Of a quiz, to hand out'),
    ...downloading,
  },
  extra: { handle: z.string().optional() },
  trial: [
    {
      input: ({ ids, folder }) => ids.artifact && { artifact_id: ids.artifact, destination_dir: folder },
      check: ({ size }) => size > 0,
    },
  ],
});

const update_artifact = onNotebook({
  description: 'Rename Studio work, retry it after it failed, or revise slides into a new deck. One of these a call.',
  kinds: ['artifact-rename', 'artifact-retry', 'artifact-revision'],
  output: () => ({
    artifact_id: z.string().describe('After `slide_edits`, that of the new deck'),
    title: maybeText(),
    status: z.string(),
    ...written(),
  }),
  effect: 'change',
  input: {
    artifact_id: id,
    title: title.optional(),
    retry: z.boolean().optional(),
    slide_edits: z
      .array(line(10_000).regex(/^[1-9]\d*\s*:\s*\S/, 'expected a slide and a change, such as "3: Shorten it"'))
      .min(1)
      .max(100)
      .optional()
      .describe('Such as "3: Shorten it"'),
    idempotency_key: idempotencyKey,
  },
  trial: [
    {
      input: ({ ids }) => ids.artifact && { artifact_id: ids.artifact, title: 'Renamed' },
      check: ({ title }) => title === 'Renamed',
    },
  ],
});

const delete_artifact = onNotebook({
  description: 'Delete Studio work for good.',
  kinds: ['artifact-deletion'],
  output: () => ({ artifact_id: z.string(), ...written() }),
  effect: 'change',
  input: { artifact_id: id, idempotency_key: idempotencyKey },
  trial: [
    { stage: 'remove', input: ({ ids }) => ids.artifact && { artifact_id: ids.artifact } },
    { name: 'audio', stage: 'remove', input: ({ ids }) => ids.audio && { artifact_id: ids.audio } },
  ],
});

export const tools = {
  generate_audio,
  download_audio,
  generate_artifact,
  list_artifacts,
  read_artifact,
  download_artifact,
  update_artifact,
  delete_artifact,
};
