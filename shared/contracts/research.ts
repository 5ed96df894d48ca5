import * as z from 'zod';
import { onNotebook } from './contract.ts';
import { cursor, id, idempotencyKey, line } from './fields.ts';

const RUN =
  '`research_id`, `query`, `mode`, `corpus`, `status`, `summary`, `results[{index, title, url, description, type}]`';

export const start_research = onNotebook({
  description:
    'Find candidate sources on the web or Drive. Fast takes seconds; deep takes minutes and writes a report. Then call import_research.',
  returns: `${RUN}.`,
  effect: 'create',
  grants: ({ corpus }) => [corpus],
  input: {
    query: line(2000),
    mode: z.enum(['fast', 'deep']).default('fast'),
    corpus: z.enum(['web', 'drive']).default('web'),
    wait_until_ready: z.boolean().default(true),
    idempotency_key: idempotencyKey,
  },
});

export const get_research = onNotebook({
  description: "List research runs, or with research_id give one's results or its report.",
  returns: `\`runs[]\`; for one run ${RUN}; with \`report\`, its \`text\` a page at a time.`,
  effect: 'read',
  outdatedBy: ['writes'],
  input: { research_id: id.optional(), report: z.boolean().optional(), cursor },
});

export const import_research = onNotebook({
  description: 'Add chosen results of a research run as sources.',
  returns: 'As `add_source`.',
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
});
