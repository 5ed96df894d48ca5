import { randomUUID } from 'node:crypto';
import type { WireInput } from '../../../shared/contracts/index.ts';
import { hasCode } from '../../../shared/errors.ts';
import type { Activity } from '../../../shared/rpc.ts';
import type { Session } from '../session/session.ts';

type Asking = Omit<WireInput<'ask_in_web_chat'>, 'idempotency_key'>;

/** Until a session has been told what became of a question, the same question is a retry, whoever else has asked it since. */
export async function askInWebChat(asking: Asking, session: Session, activity: Activity) {
  const { openQuestions } = session;
  const name = JSON.stringify([asking.question, asking.source_ids?.toSorted()]);
  const idempotency_key = openQuestions.get(name) ?? randomUUID();
  openQuestions.set(name, idempotency_key);
  try {
    const answer = await session.send('ask_in_web_chat', { ...asking, idempotency_key }, activity);
    openQuestions.delete(name);
    return answer;
  } catch (error) {
    // The client has no argument to pass it in.
    if (hasCode(error, 'MUTATION_UNKNOWN')) delete error.details.idempotency_key;
    else openQuestions.delete(name);
    throw error;
  }
}
