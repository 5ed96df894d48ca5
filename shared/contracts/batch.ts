import * as z from 'zod';
import { ErrorBody } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { NotebookId } from '../notebook-link.ts';
import { tools as chat } from './chat.ts';
import { onNotebook } from './contract.ts';
import { id, line, path, sourceIds, text } from './fields.ts';
import { failedItems, leftOut, maybeFlag, maybeText, rows } from './results.ts';

const quota = () =>
  rows({ window: z.string(), percent_left: z.number(), resets_at: maybeText() })
    .optional()
    .describe('What is left, if Google meters the account');

const query_batch = onNotebook({
  description:
    'Ask each question of each source, or of each lent notebook, into a cited CSV, Markdown and JSON table. Each cell spends quota. Repeat the call to go on.',
  runsOn: 'server',
  output: () => ({
    summary: z.string(),
    dry_run: maybeFlag(),
    counts: z.object({
      cells: z.number(),
      answered: z.number(),
      uncited: z.number(),
      failed: z.number(),
      waiting: z.number(),
      stale: z.number(),
    }),
    to_ask: z.number().describe('The questions that the next run would spend'),
    quota: quota(),
    stopped: ErrorBody.optional().describe('Why the run ended early'),
    failed: failedItems().describe('The first 10. The files name all'),
    files: z.object({ csv: z.string(), markdown: z.string(), json: z.string() }).optional(),
    ...leftOut(),
  }),
  effect: 'ask',
  keptMinutes: 15,
  input: {
    questions: z.array(line(LIMITS.questionChars)).min(1).max(1000),
    each: z.enum(['source', 'notebook']).default('source'),
    source_ids: sourceIds,
    notebook_ids: z.array(NotebookId).min(1).max(100).optional().describe('Default: locked and lent'),
    destination_dir: path.optional().describe('Default: the project'),
    dry_run: z.boolean().optional().describe('Only count'),
  },
  trial: 'It makes the call of ask_question, and would spend more questions',
});

const batch_sources = onNotebook({
  description: 'List the sources that a batch can ask.',
  output: () => ({ sources: rows({ id: z.string(), title: z.string(), revision: z.string() }), ...leftOut() }),
  effect: 'read',
  input: { source_ids: sourceIds },
});

const batch_quota = onNotebook({
  description: "Read the meter of the notebook's account.",
  output: () => ({ quota: quota() }),
  effect: 'read',
  input: {},
});

const batch_ask = onNotebook({
  description: 'Ask as query_notebook does, going by a recent listing of the sources.',
  output: () => chat.query_notebook.reply().shape,
  effect: 'ask',
  input: { question: text(LIMITS.questionChars), only_source: id.optional() },
});

export const tools = { query_batch };
export const steps = { batch_sources, batch_quota, batch_ask };
