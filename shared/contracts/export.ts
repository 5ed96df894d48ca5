import * as z from 'zod';
import { ErrorBody } from '../errors.ts';
import { onNotebook } from './contract.ts';
import { id, line, path } from './fields.ts';
import { failedItems, maybeNumber, maybeText, rows, texts } from './results.ts';

const section = z.enum(['sources', 'notes', 'studio']);

/** The next file would meet the same, so an export stops asking. */
export function stopsExport({ code }: ErrorBody): boolean {
  return code === 'AUTH_REQUIRED' || code === 'RESOURCE_EXHAUSTED';
}

const export_notebook = onNotebook({
  description:
    'Save sources, notes and Studio work as a folder of Markdown. Repeat to update it; edited files are kept.',
  runsOn: 'server',
  output: () => ({
    folder: z.string(),
    index: z.string(),
    counts: z.object({
      written: z.number(),
      unchanged: z.number(),
      edited: z.number(),
      left_out: z.number(),
      failed: z.number(),
    }),
    edited: texts().describe('Files that a person changed, which did not get their newer version'),
    left_out: rows({ item: z.string(), reason: z.string() }).describe('What is not ready, or cannot be read'),
    failed: failedItems(),
    truncated: maybeText(),
  }),
  effect: 'local',
  outdatedBy: ['writes'],
  input: {
    destination_dir: path.describe('The folder is made in here'),
    media: z.boolean().optional().describe('Also audio, video, pictures and decks'),
  },
  trial: 'It makes the calls of read_source, list_notes and download_artifact',
});

const export_list = onNotebook({
  description: 'List all that an export holds, without its text.',
  output: () => ({
    items: rows({
      section,
      id: z.string(),
      kind: z.string(),
      title: z.string(),
      url: maybeText(),
      created_at: maybeText(),
      source_ids: texts().optional(),
      /** Changes whenever the content may have. Without it, nobody can tell. */
      revision: maybeText(),
      /** Why it cannot be had now. */
      obstacle: maybeText(),
      has_text: z.boolean(),
      attachments: rows({ format: z.string(), is_media: z.boolean() }),
    }),
    /** What Google listed in a form that is not understood. */
    not_understood: texts(),
  }),
  effect: 'read',
  input: {},
});

const export_files = onNotebook({
  description: 'Write items into files that the server has opened. Without a format, their Markdown.',
  output: () => ({
    /** In the order asked. Each has a size or an error. */
    files: rows({ size: maybeNumber(), error: ErrorBody.optional(), not_understood: texts().optional() }),
  }),
  effect: 'local',
  input: { files: z.array(z.object({ section, id, format: line(10).optional(), handle: z.string() })) },
});

export const tools = { export_notebook };
export const steps = { export_list, export_files };
