import { withTimeout } from '../../../shared/async.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { knownPage, withSignIn } from '../../google/accounts.ts';
import { CTX, dataUrl, formBody } from '../../google/batchexecute.ts';
import type { Page } from '../../google/bootstrap-page.ts';
import { Refusal } from '../../google/failures.ts';
import { chunksOf, post } from '../../google/http.ts';
import { useSiteOrigin } from '../../google/site-headers.ts';
import type { Unread } from '../../google/unread.ts';
import { type Answer, readAnswer } from './answer-wire.ts';

const PATH = 'google.internal.labs.tailwind.orchestration.v1.LabsTailwindOrchestrationService/GenerateFreeFormStreamed';
const ANSWER_TIMEOUT_MS = 600_000;

export interface Question {
  notebook: string;
  text: string;
  sourceIds: string[];
  noteIds: string[];
  /** One that we made: that is what keeps the question out of the user's own chat. */
  conversationId: string;
  /** Oldest first. */
  history: { question: string; answer: string }[];
}

export function questionParams({ notebook, text, sourceIds, noteIds, conversationId, history }: Question): unknown[] {
  const sources = [...sourceIds.map((id) => [[id]]), ...noteIds.map((id) => [null, null, null, [id, 2]])];
  const turns = history.toReversed().flatMap(({ question, answer }) => [
    [answer, null, 2],
    [question, null, 1],
  ]);
  return [sources, text, turns.length ? turns : null, CTX, conversationId, null, null, notebook, 1];
}

/** A question spends quota, so it is sent again only after a refusal that is known to cost nothing. */
export async function askGoogle(
  account: string,
  question: Question,
  signal: AbortSignal,
  unread?: Unread,
): Promise<Answer> {
  await useSiteOrigin();
  const envelope = [null, JSON.stringify(questionParams(question))];
  async function* stream(page: Page, signal: AbortSignal) {
    yield* chunksOf(await post(dataUrl(page, PATH), formBody(page, envelope), signal), LIMITS.answerStreamBytes);
  }
  const send = (page: Page, signal: AbortSignal) => readAnswer(stream(page, signal), unread, question.notebook);
  try {
    return await withSignIn(
      await knownPage(account),
      (page) => withTimeout(ANSWER_TIMEOUT_MS, (signal) => send(page, signal), signal),
      (refusal) => refusal.changedNothing,
    );
  } catch (error) {
    if (!(error instanceof Refusal) || error.status !== 3) throw error;
    throw new Refusal(
      'INVALID_ARGUMENT',
      `Google refused the question (status 3), most likely for its length of ${question.text.length} characters. Keep it under about 4,000.`,
      true,
      3,
    );
  }
}
