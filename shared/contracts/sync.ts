import * as z from 'zod';
import { ErrorBody } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { onNotebook } from './contract.ts';
import { id, line, path, text, title } from './fields.ts';
import { maybeFlag, maybeText, nothing, rows, texts } from './results.ts';
import { OfferedFile } from './sources.ts';

const changes = () => ({
  counts: z.object({
    added: z.number(),
    updated: z.number(),
    removed: z.number(),
    unchanged: z.number(),
    skipped: z.number(),
    failed: z.number(),
  }),
  added: texts(),
  updated: texts(),
  removed: texts(),
});

const sync_folder = onNotebook({
  description:
    'Make the notebook mirror a local folder, bundling files to fit. Touches only sources that it made. Safe to repeat; needs no key.',
  runsOn: 'server',
  output: () => ({
    name: z.string(),
    summary: z.string(),
    dry_run: maybeFlag(),
    warning: maybeText(),
    refusal: ErrorBody.optional().describe('The error behind `warning`, which a real run would meet'),
    sharing: z.enum(['shared', 'public', 'unknown']).optional(),
    sources: z.object({
      added: z.number(),
      removed: z.number(),
      total: z.number(),
      bundles: z.number(),
      limit: z.number(),
    }),
    ...changes(),
    skipped: texts(),
    failed: texts(),
    reasons: z.record(z.string(), z.string()).describe('By path'),
    truncated: maybeText(),
    leftovers: rows({ source_id: z.string(), title: z.string(), reason: z.string() }).optional(),
    earlier_runs: rows({ ended_at: z.string(), ...changes() }).optional(),
  }),
  effect: 'change',
  outdatedBy: ['files'],
  input: {
    path,
    name: line(100).optional().describe('Prefix of the titles'),
    dry_run: z.boolean().optional().describe('Only show the plan'),
    force: z.boolean().optional().describe('Overrule a CONFLICT, if the user says so'),
    max_paths: z.int().min(0).default(25).describe('Most paths to show per list'),
  },
  trial: 'It makes the calls of add_source, read_source and delete_source',
});

const sync_list = onNotebook({
  description: 'List every source, oldest first, with the limits.',
  output: () => ({
    sources: z.array(
      z.object({
        id: z.string(),
        title: z.string(),
        status: z.string(),
        /** The journal knows that the bridge made it. */
        is_ours: z.boolean().optional(),
        /** The title that the bridge gave it, for a source from before titles had a check. */
        made_as: z.string().optional(),
      }),
    ),
    source_limit: z.number().optional(),
    word_limit: z.number().optional(),
  }),
  effect: 'read',
  input: {},
});

const sync_headers = onNotebook({
  description: 'Tell which files a bundle holds.',
  output: () => ({
    headers: rows({ path: z.string(), digest: z.string() }),
  }),
  effect: 'read',
  input: { source_id: id },
});

const check_sharing = onNotebook({
  description: 'Tell whether anyone else can open the notebook.',
  output: () => ({
    sharing: z.enum(['private', 'shared', 'public']),
  }),
  effect: 'read',
  input: {},
});

/** Why an item failed, by its whole title or its id. */
const failures = () => ({ failed: rows({ subject: z.string(), error: ErrorBody }) });

/** The source that a new copy must be newer than. With it, an identical source that is there already does not count. */
const after = id.optional();

const sync_add = onNotebook({
  description: 'Add sources for a sync, which removes its own duplicates.',
  kinds: ['source'],
  output: failures,
  effect: 'create',
  changesSources: true,
  input: {
    texts: z.array(z.object({ title, content: text(LIMITS.textChars), after })).default([]),
    upload: z.object({ title, file: OfferedFile, after }).optional(),
  },
});

/** Each with the title that it was listed under, in the present form. */
const listed = { sources: z.array(z.object({ id, title })).min(1) };

const sync_retitle = onNotebook({
  description: 'Give titles of the first format their check.',
  kinds: ['source-rename'],
  output: nothing,
  effect: 'change',
  input: listed,
});

const sync_remove = onNotebook({
  description: 'Remove synced sources, unless a person has renamed them.',
  kinds: ['source-deletion'],
  output: failures,
  effect: 'change',
  changesSources: true,
  input: listed,
});

export const tools = { sync_folder };
export const steps = { sync_list, sync_headers, sync_add, sync_retitle, sync_remove, check_sharing };
