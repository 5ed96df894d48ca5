import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { onNotebook } from './contract.ts';
import { id, line, path, text, title } from './fields.ts';
import { OfferedFile } from './sources.ts';

export const sync_folder = onNotebook({
  description:
    'Make the notebook mirror a local folder, bundling files to fit. Touches only sources that it made. Safe to repeat; needs no key.',
  returns:
    '`added`, `updated`, `removed`, `unchanged`, `skipped` and `failed`, each a list of paths; their `counts`; `reasons` by path; `name`; and `sources{added, removed, total, bundles}`.',
  effect: 'change',
  input: {
    path,
    name: line(100).optional().describe('Prefix of the titles'),
    dry_run: z.boolean().optional().describe('Only show the plan'),
    max_paths: z.int().min(0).default(25).describe('Most paths to show per list'),
  },
});

export const SyncListing = z.object({
  sources: z.array(z.object({ id: z.string(), title: z.string(), status: z.string() })),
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

export const sync_headers = onNotebook({
  description: 'Tell which files a bundle holds.',
  returns: '`headers[]`.',
  effect: 'read',
  input: { source_id: id },
});

export const Failures = z.object({
  failed: z.array(z.object({ item: z.string(), message: z.string().optional() })).default([]),
});

export const sync_add = onNotebook({
  description: 'Add sources for a sync, which removes its own duplicates.',
  returns: 'As `add_source`.',
  effect: 'create',
  changesSources: true,
  input: {
    texts: z.array(z.object({ title, content: text(LIMITS.textChars) })).default([]),
    upload: z.object({ title, file: OfferedFile }).optional(),
  },
});
