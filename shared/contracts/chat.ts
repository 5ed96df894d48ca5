import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { onNotebook } from './contract.ts';
import { key, line, sourceIds, text } from './fields.ts';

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
  description: 'Ask a single question and get an answer with citations. Fails if the sources do not back the answer.',
  returns:
    '`answer` as Google wrote it, `sources[{index, source_id, title, excerpt}]`, `follow_ups`, and `left_out[]` for sources that were not ready. With no citation: `UNGROUNDED_RESPONSE`, with the text in `error.answer`.',
  effect: 'ask',
  keptMinutes: 15,
  outdatedBy: ['sources'],
  core: true,
  input: asking,
});

const Exchange = z.object({ question: z.string(), answer: z.string() });
export type Exchange = z.infer<typeof Exchange>;
const SourceFormat = z.enum(['none', 'inline', 'footnotes', 'json']);
export type SourceFormat = z.infer<typeof SourceFormat>;
const sessionId = line(100);

export const ask_question = onNotebook({
  description:
    "Ask with follow-ups: pass an answer's session_id to go on. Unlike query_notebook, it also returns answers that cite nothing.",
  returns:
    '`answer` behind an `[AI-GENERATED …]` line, `session_id`, `grounded`, `source_format`, and `sources` unless the format is `none`.',
  effect: 'ask',
  keptMinutes: 15,
  outdatedBy: ['sources'],
  input: { ...asking, session_id: sessionId.optional(), source_format: SourceFormat.default('none') },
  extra: { seed: z.uuid().optional(), history: z.array(Exchange).max(LIMITS.historyExchanges).default([]) },
});

export const reset_session = onNotebook({
  description: "Forget a conversation's history and keep its session_id.",
  returns: '`session_id`, `status`.',
  effect: 'local',
  keptMinutes: 15,
  input: { session_id: sessionId },
});

export const close_session = onNotebook({
  description: 'End a conversation.',
  returns: '`session_id`, `status`.',
  effect: 'local',
  keptMinutes: 15,
  input: { session_id: sessionId },
});
