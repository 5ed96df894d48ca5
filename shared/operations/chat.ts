import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { onNotebook } from './contract.ts';
import { key, sourceIds, text } from './fields.ts';

export const CitedAnswer = z.looseObject({
  answer: z.string(),
  sources: z.array(z.looseObject({ index: z.number(), title: z.string(), excerpt: z.string() })),
  left_out: z.array(z.looseObject({ title: z.string(), status: z.string() })).optional(),
});
export type CitedAnswer = z.infer<typeof CitedAnswer>;

const asking = {
  question: text(LIMITS.questionChars),
  source_ids: sourceIds,
  request_key: key.optional().describe('Reuse to collect this answer later'),
};

export const query_notebook = onNotebook({
  description: 'Ask one question and get an answer with citations. Fails if the sources do not back the answer.',
  returns:
    '`answer` as Google wrote it, `sources[{index, source_id, title, excerpt}]`, `follow_ups`, and `left_out[]` for sources that were not ready. With no citation: `UNGROUNDED_RESPONSE`, with the text in `error.answer`.',
  effect: 'ask',
  core: true,
  input: asking,
});
