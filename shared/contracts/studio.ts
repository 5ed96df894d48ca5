import * as z from 'zod';
import { STUDIO_KIND_NAMES, STUDIO_KINDS } from '../studio-kinds.ts';
import { onNotebook } from './contract.ts';
import { cursor, id, idempotencyKey, line, pageSize, path, sourceIds } from './fields.ts';

const kind = z.enum(STUDIO_KIND_NAMES);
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
    .regex(/^[a-z]{2,3}([_-]\w+)?$/i, 'expected a code such as en, ja or pt_BR')
    .optional()
    .describe('Such as en, pt_BR'),
  source_ids: sourceIds,
  timeout_ms: z.int().min(1).max(3_600_000).optional().describe('Wait this long for it'),
};
const downloading = {
  destination_dir: path.optional().describe('Default: ~/Downloads. Over HTTP, omit it to get a url'),
};
const GENERATED = '`artifact_id`, `kind`, `status`, `title`. Without `timeout_ms` it returns once Google has started.';
const DOWNLOADED = '`file_path` (or `url` and `expires_at`), `size`, `artifact_id`, `title`, `created_at`.';

export const generate_audio = onNotebook({
  description: 'Start an Audio Overview (podcast). Takes minutes and spends quota; then call download_audio.',
  returns: GENERATED,
  effect: 'create',
  input: {
    custom_prompt: prompt,
    format: audioOption('format'),
    length: audioOption('length'),
    ...generating,
    idempotency_key: idempotencyKey.optional(),
  },
});

export const download_audio = onNotebook({
  description: 'Save the newest or the named Audio Overview as m4a, once it is ready.',
  returns: DOWNLOADED,
  effect: 'local',
  keptMinutes: 15,
  outdatedBy: ['writes'],
  input: { ...downloading, artifact_id: id.optional() },
});

export const generate_artifact = onNotebook({
  description:
    'Start Studio work. Spends quota; then call download_artifact or read_artifact. Each option defaults to its first listed value.',
  returns: GENERATED,
  effect: 'create',
  input: {
    kind,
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
});

export const list_artifacts = onNotebook({
  description: 'List Studio work with its status, newest first.',
  returns: '`artifacts[{id, kind, title, status, created_at}]`. Status is `queued`, `generating`, `ready`, `failed`, …',
  effect: 'read',
  outdatedBy: ['writes'],
  input: { kind: kind.optional(), cursor },
});

export const read_artifact = onNotebook({
  description: 'Read a report, quiz, flashcards, mind map or data table as Markdown, once it is ready.',
  returns: '`title`, `kind`, `text`, `total_chars`, `next_cursor`.',
  effect: 'read',
  outdatedBy: ['writes'],
  input: { artifact_id: id, cursor, max_chars: pageSize },
});

export const download_artifact = onNotebook({
  description: 'Save Studio work as a file, once it is ready: by id, or the newest of a kind.',
  returns: DOWNLOADED,
  effect: 'local',
  keptMinutes: 15,
  outdatedBy: ['writes'],
  input: { artifact_id: id.optional(), kind: kind.optional(), format: fileType.optional(), ...downloading },
  extra: { handle: z.string().optional() },
});

export const Downloaded = z.looseObject({
  artifact_id: z.string(),
  kind: z.string(),
  title: z.string(),
  format: fileType,
  size: z.number(),
});

export const delete_artifact = onNotebook({
  description: 'Delete Studio work for good.',
  returns: '`artifact_id`.',
  effect: 'change',
  input: { artifact_id: id, idempotency_key: idempotencyKey },
});
