import { randomBytes, randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { Turns } from '../../../shared/async.ts';
import type { Exchange } from '../../../shared/contracts/chat.ts';
import type { LockState } from '../../../shared/contracts/index.ts';
import { failure } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { shorten } from '../../../shared/text.ts';

class Conversation {
  readonly id = `ses_${randomBytes(9).toString('hex')}`;
  seed = randomUUID();
  /** Oldest first. */
  history: Exchange[] = [];
  usedAt = Date.now();
  readonly turns = new Turns();

  constructor(readonly place: string) {}

  remember({ question, answer }: Exchange): void {
    const kept = [...this.history, { question, answer: shorten(answer, LIMITS.historyChars - question.length) }].slice(
      -LIMITS.historyExchanges,
    );
    const size = () => kept.reduce((sum, { question, answer }) => sum + question.length + answer.length, 0);
    while (size() > LIMITS.historyChars) kept.shift();
    this.history = kept;
  }

  /** A follow-up waits for the answer that it follows. */
  inTurn<T>(task: () => Promise<T>): Promise<T> {
    return this.turns.take(['ask'], task).finally(() => {
      this.usedAt = Date.now();
    });
  }
}

function placeOf({ account, notebook_id }: LockState): string {
  return `${account} ${notebook_id}`;
}

/** Kept for the whole server, since some HTTP clients open a new MCP session for each call. */
export class Conversations {
  readonly #open = new LRUCache<string, Conversation>({ max: LIMITS.conversations });

  constructor(private readonly timeoutMs: number) {}

  start(lock: LockState): Conversation {
    return new Conversation(placeOf(lock));
  }

  /** Also makes it the last to be dropped when there are too many. */
  keep(conversation: Conversation): void {
    this.#open.set(conversation.id, conversation);
  }

  find(id: string, lock: LockState): Conversation {
    const conversation = this.#open.peek(id);
    if (conversation?.place === placeOf(lock) && !this.#hasExpired(conversation)) return conversation;
    throw failure('no_such_conversation', { idle_seconds: this.timeoutMs / 1000 });
  }

  close({ id }: Conversation): void {
    this.#open.delete(id);
  }

  #hasExpired({ usedAt, turns }: Conversation): boolean {
    return !turns.any && Date.now() - usedAt > this.timeoutMs;
  }
}
