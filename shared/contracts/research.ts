import * as z from 'zod';
import { ErrorBody } from '../errors.ts';
import { onNotebook } from './contract.ts';
import { cursor, id, idempotencyKey, line } from './fields.ts';
import { maybeFlag, maybeNumber, maybeText, paged, rows, written } from './results.ts';
import { addedSource, addedSources } from './sources.ts';

const outline = () => ({
  research_id: z.string(),
  query: z.string(),
  mode: z.string(),
  corpus: z.string(),
  status: z.string(),
  created_at: maybeText(),
});

/** Which of these a result has depends on how far the run has come, and on what was asked for. */
const run = () =>
  z
    .object({
      ...outline(),
      summary: maybeText(),
      results: rows({
        index: z.number(),
        title: z.string(),
        url: maybeText(),
        description: maybeText(),
        type: z.string(),
      }),
      unread_results: z.array(z.number()).optional().describe('Indexes of results in a form that is not understood'),
      ...paged(),
      more: maybeText(),
    })
    .partial().shape;

const start_research = onNotebook({
  description:
    'Find candidate sources on the web or Drive. Fast takes seconds; deep takes minutes and writes a report. Then call import_research.',
  kinds: ['research'],
  output: () => ({
    ...run(),
    research_id: z.string(),
    status: z.string(),
    problem: ErrorBody.optional(),
    ...written(),
  }),
  effect: 'create',
  grants: ({ corpus }) => [corpus],
  input: {
    query: line(2000),
    mode: z.enum(['fast', 'deep']).default('fast'),
    corpus: z.enum(['web', 'drive']).default('web'),
    wait_until_ready: z.boolean().default(true),
    idempotency_key: idempotencyKey,
  },
  trial: [
    {
      input: () => ({ query: 'How tea is brewed' }),
      keep: ({ research_id }, { ids }) => {
        ids.research = research_id;
      },
      check: ({ status }) => status === 'finished',
    },
  ],
});

const get_research = onNotebook({
  description: "List research runs, or with research_id give one's results or its report.",
  output: () => ({
    runs: rows(outline()).optional().describe('Without `research_id`'),
    ...run(),
    title: maybeText(),
    text: maybeText().describe('With `report`, a page at a time'),
    total_chars: maybeNumber(),
  }),
  effect: 'read',
  outdatedBy: ['writes'],
  input: { research_id: id.optional(), report: z.boolean().optional(), cursor },
  trial: [
    {
      input: ({ ids }) => ids.research && { research_id: ids.research },
      check: ({ results }) => Boolean(results?.length),
    },
  ],
});

const import_research = onNotebook({
  description: 'Add chosen results of a research run as sources.',
  kinds: ['source'],
  output: () => ({
    ...addedSources(),
    sources: rows({ ...addedSource(), already_present: maybeFlag().describe('It was not added again') }),
  }),
  effect: 'create',
  changesSources: true,
  input: {
    research_id: id,
    results: z
      .array(z.union([z.int(), line(8192)]))
      .min(1)
      .max(600)
      .describe('Indexes, URLs, or "all"'),
    idempotency_key: idempotencyKey,
  },
  trial: [
    {
      input: ({ ids }) => ids.research && { research_id: ids.research, results: [1] },
      keep: ({ sources }, { ids }) =>
        ids.sources.push(...sources.map(({ id }) => id).filter((id) => !ids.sources.includes(id))),
    },
  ],
});

export const tools = { start_research, get_research, import_research };
