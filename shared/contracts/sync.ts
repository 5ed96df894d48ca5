import * as z from 'zod';
import { ErrorBody } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { onNotebook } from './contract.ts';
import { id, line, path, text, title } from './fields.ts';
import { OfferedFile } from './sources.ts';

export const sync_folder = onNotebook({
  description:
    'Make the notebook mirror a local folder, bundling files to fit. Touches only sources that it made. Safe to repeat; needs no key.',
  returns:
    '`summary`; `added`, `updated`, `removed`, `skipped` and `failed`, each a list of paths; their `counts`, with `unchanged`; `reasons` by path; `name`; `sources{added, removed, total, bundles, limit}`; `leftovers[{source_id, title, reason}]`; `earlier_runs[]` that nobody collected; and `sharing` on a first sync into a shared or public notebook.',
  effect: 'change',
  outdatedBy: ['files'],
  input: {
    path,
    name: line(100).optional().describe('Prefix of the titles'),
    dry_run: z.boolean().optional().describe('Only show the plan'),
    force: z.boolean().optional().describe('Overrule a CONFLICT, if the user says so'),
    max_paths: z.int().min(0).default(25).describe('Most paths to show per list'),
  },
});

export const SyncListing = z.object({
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
});
export type SyncListing = z.infer<typeof SyncListing>;

export const sync_list = onNotebook({
  description: 'List every source, oldest first, with the limits.',
  returns: 'The listing.',
  effect: 'read',
  input: {},
});

export const Headers = z.object({ headers: z.array(z.object({ path: z.string(), digest: z.string() })) });

export const sync_headers = onNotebook({
  description: 'Tell which files a bundle holds.',
  returns: '`headers[]`.',
  effect: 'read',
  input: { source_id: id },
});

export const Sharing = z.object({ sharing: z.enum(['private', 'shared', 'public']) });

export const check_sharing = onNotebook({
  description: 'Tell whether anyone else can open the notebook.',
  returns: '`sharing`.',
  effect: 'read',
  input: {},
});

/** Why an item failed, by its whole title or its id. */
export const SyncFailures = z.object({
  failed: z.array(z.object({ subject: z.string(), error: ErrorBody })),
});
export type SyncFailures = z.infer<typeof SyncFailures>;

/** The source that a new copy must be newer than. With it, an identical source that is there already does not count. */
const after = id.optional();

export const sync_add = onNotebook({
  description: 'Add sources for a sync, which removes its own duplicates.',
  returns: '`failed[]`.',
  effect: 'create',
  changesSources: true,
  input: {
    texts: z.array(z.object({ title, content: text(LIMITS.textChars), after })).default([]),
    upload: z.object({ title, file: OfferedFile, after }).optional(),
  },
});

/** Each with the title that it was listed under, in the present form. */
const listed = { sources: z.array(z.object({ id, title })).min(1) };

export const sync_retitle = onNotebook({
  description: 'Give titles of the first format their check.',
  returns: 'Nothing.',
  effect: 'change',
  input: listed,
});

export const sync_remove = onNotebook({
  description: 'Remove synced sources, unless a person has renamed them.',
  returns: '`failed[]`.',
  effect: 'change',
  changesSources: true,
  input: listed,
});
