import { LIMITS } from '../limits.ts';
import { onNotebook } from './contract.ts';
import { key, sourceIds, text } from './fields.ts';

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
