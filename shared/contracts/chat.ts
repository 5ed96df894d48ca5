import * as z from 'zod';
import { LIMITS } from '../limits.ts';
import { onNotebook } from './contract.ts';
import { cursor, idempotencyKey, key, line, sourceIds, text } from './fields.ts';
import { paths, place, staleness, traced } from './places.ts';
import { leftOut, maybeFlag, maybeText, rows, texts } from './results.ts';
import { label } from './sources.ts';

const citedWith = <Extra extends z.ZodRawShape>(extra: Extra) => ({
  answer: z.string().describe('As Google wrote it'),
  answer_id: maybeText().describe('For `create_note`'),
  sources: rows({
    index: z.number().describe('The number in the answer. Citations that it does not use are left out'),
    source_id: z.string().nullable(),
    title: z.string(),
    excerpt: z.string(),
    cursor: maybeText(),
    ...extra,
  }),
  truncated: maybeText(),
  follow_ups: texts(),
  ...leftOut(),
});
const cited = () => ({ ...citedWith(place()), ...staleness() });
const citedByWorker = () => citedWith(traced());
const inConversation = () => ({ history_shortened: maybeFlag(), replayed: maybeFlag(), warning: maybeText() });

const asking = {
  question: text(LIMITS.questionChars),
  source_ids: sourceIds,
  paths,
  label,
  request_key: key.optional().describe('Reuse to collect this answer later'),
};

const query_notebook = onNotebook({
  description: 'Ask a single question and get an answer with citations. Fails if the sources do not back the answer.',
  output: () => ({
    ...cited(),
    sources: cited().sources.describe(
      'With none, the call fails as `UNGROUNDED_RESPONSE`, with the text in `error.answer`',
    ),
  }),
  reply: citedByWorker,
  effect: 'ask',
  keptMinutes: 15,
  outdatedBy: ['sources'],
  core: true,
  input: asking,
  trial: 'It makes the call of ask_question, and would spend another question',
});

const Exchange = z.object({ question: z.string(), answer: z.string() });
export type Exchange = z.infer<typeof Exchange>;
const SourceFormat = z.enum(['none', 'inline', 'footnotes', 'json']);
export type SourceFormat = z.infer<typeof SourceFormat>;
const sessionId = line(100);

const ask_question = onNotebook({
  description:
    "Ask with follow-ups: pass an answer's session_id to go on. Unlike query_notebook, it also returns answers that cite nothing.",
  output: () => ({
    ...cited(),
    ...inConversation(),
    answer: z.string().describe('Behind an `[AI-GENERATED …]` line'),
    sources: cited().sources.optional().describe('Unless the format is `none`'),
    session_id: z.string(),
    grounded: z.boolean(),
    source_format: SourceFormat,
  }),
  reply: () => ({ ...citedByWorker(), ...inConversation() }),
  effect: 'ask',
  keptMinutes: 15,
  outdatedBy: ['sources'],
  input: {
    ...asking,
    session_id: sessionId.optional(),
    source_format: SourceFormat.default('none'),
    in_web_chat: z.boolean().optional().describe("Join the user's own chat"),
  },
  extra: { seed: z.uuid().optional(), history: z.array(Exchange).max(LIMITS.historyExchanges).default([]) },
  trial: [
    {
      name: 'question',
      input: () => ({ question: 'How long does green tea steep?' }),
      keep: ({ session_id, answer_id }, { ids }) => {
        ids.answer = answer_id;
        ids.conversation = session_id;
      },
      check: ({ grounded }) => grounded,
    },
    {
      name: 'follow-up',
      input: ({ ids }) =>
        ids.conversation && { question: 'And how hot should the water be?', session_id: ids.conversation },
    },
    { name: 'in the web chat', input: () => ({ question: 'And black tea?', in_web_chat: true }) },
  ],
});

const ask_in_web_chat = onNotebook({
  description: "Ask in the user's own chat.",
  kinds: ['chat-question'],
  output: () => ({ ...citedByWorker(), ...inConversation() }),
  effect: 'create',
  grants: () => ['chat'],
  input: { question: asking.question, source_ids: sourceIds, idempotency_key: idempotencyKey },
});

const read_chat = onNotebook({
  description: "Read the user's own chat in the web app, newest first.",
  output: () => ({
    turns: rows({
      question: z.string(),
      answer: maybeText(),
      answer_id: maybeText(),
      sources: citedWith({}).sources,
      at: maybeText(),
    }),
    next_cursor: maybeText(),
  }),
  effect: 'read',
  grants: () => ['chat'],
  input: { cursor },
  // Of the run's three questions only one may show, or our own conversation ids no longer keep a question private.
  trial: [{ input: () => ({}), check: ({ turns }) => turns.length === 1 }],
});

function onConversation(description: string) {
  return onNotebook({
    description,
    runsOn: 'server',
    output: () => ({
      session_id: z.string(),
      status: z.string(),
    }),
    effect: 'local',
    keptMinutes: 15,
    input: { session_id: sessionId },
    trial: 'It makes no call to Google',
  });
}

const reset_session = onConversation("Forget a conversation's history and keep its session_id.");
const close_session = onConversation('End a conversation.');

export const tools = { query_notebook, ask_question, read_chat, reset_session, close_session };
export const steps = { ask_in_web_chat };
