import { withTimeout } from '../../../shared/async.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { knownPage, withSignIn } from '../../google/accounts.ts';
import { CTX, dataUrl, formBody } from '../../google/batchexecute.ts';
import type { Page } from '../../google/bootstrap-page.ts';
import { Refusal } from '../../google/failures.ts';
import { chunksOf, post } from '../../google/http.ts';
import type { Sender } from '../../google/sender.ts';
import { useSiteOrigin } from '../../google/site-headers.ts';
import type { Unread } from '../../google/unread.ts';
import type { Listener } from './answer-wire.ts';
import { type Answer, readAnswer } from './answer-wire.ts';

const PATH = 'google.internal.labs.tailwind.orchestration.v1.LabsTailwindOrchestrationService/GenerateFreeFormStreamed';
const ANSWER_TIMEOUT_MS = 600_000;

export interface Question {
  notebook: string;
  text: string;
  sourceIds: string[];
  noteIds: string[];
  /** One that we made keeps the question out of the user's own chat. Null joins that chat, or starts it. */
  conversationId: string | null;
  /** Oldest first. */
  history: { question: string; answer: string }[];
  listener?: Listener;
}

export function questionParams({ notebook, text, sourceIds, noteIds, conversationId, history }: Question): unknown[] {
  const sources = [...sourceIds.map((id) => [[id]]), ...noteIds.map((id) => [null, null, null, [id, 2]])];
  const turns = history.toReversed().flatMap(({ question, answer }) => [
    [answer, null, 2],
    [question, null, 1],
  ]);
  return [sources, text, turns.length ? turns : null, CTX, conversationId, null, null, notebook, 1];
}

function urlFor(page: Page): string {
  return dataUrl(page, PATH);
}

function answerTo(
  question: Question,
  page: Page,
  url: string,
  signal: AbortSignal | undefined,
  unread?: Unread,
): Promise<Answer> {
  const body = formBody(page, [null, JSON.stringify(questionParams(question))]);
  async function* stream(signal: AbortSignal) {
    yield* chunksOf(await post(url, body, signal), LIMITS.answerStreamBytes);
  }
  return withTimeout(
    ANSWER_TIMEOUT_MS,
    (signal) => readAnswer(stream(signal), unread, question.notebook, question.listener),
    signal,
  );
}

function explained(error: unknown, { text }: Question): never {
  if (!(error instanceof Refusal) || error.status !== 3) throw error;
  throw new Refusal(
    'INVALID_ARGUMENT',
    `Google refused the question (status 3), most likely for its length of ${text.length} characters. Keep it under about 4,000.`,
    true,
    3,
  );
}

/** A question spends quota, so it is sent again only after a refusal that is known to cost nothing. */
export async function askGoogle(
  account: string,
  question: Question,
  signal: AbortSignal,
  unread?: Unread,
): Promise<Answer> {
  await useSiteOrigin();
  return withSignIn(
    await knownPage(account),
    (page) => answerTo(question, page, urlFor(page), signal, unread),
    (refusal) => refusal.changedNothing,
  ).catch((error) => explained(error, question));
}

/** In the user's own chat a question is a write, and so goes through the journal's sender. */
export async function askThrough(sender: Sender, question: Question): Promise<Answer> {
  await useSiteOrigin();
  return sender
    .post(urlFor, (page, url) => answerTo(question, page, url, undefined))
    .catch((error) => explained(error, question));
}
