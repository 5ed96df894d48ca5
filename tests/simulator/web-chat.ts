import { type Caller, type CallHandler, notebookFor } from './calls.ts';
import { CTX, demand, filledText, oneOf, uuid } from './forms.ts';
import { made, type Notebook } from './state.ts';
import { row, Status, time } from './wire.ts';

/** A stored answer has the stream's first two slots, and no final mark. */
export function addExchange(notebook: Notebook, question: string, last?: unknown[]): void {
  notebook.visibleChat.push(question);
  notebook.turns.push({ ...made(), question });
  if (last) notebook.turns.push({ ...made(), answer: row({ 0: last[0], 1: last[1], 3: last[2] }) });
}

function conversationOf(id: string, { state, account }: Caller): Notebook {
  const found = [...state.notebooks.values()].find(
    ({ conversationId, members }) => conversationId === id && members.includes(account.email),
  );
  if (!found) throw new Status(5);
  return found;
}

export const WEB_CHAT: Record<string, CallHandler> = {
  hPTbtc(params, caller) {
    demand(params, [CTX, null, uuid, 20]);
    const { conversationId, createdAt } = notebookFor(caller, params[2]);
    return [[[conversationId, time(createdAt), time(createdAt)]]];
  },
  khqZz(params, caller) {
    demand(params, [CTX, null, null, uuid, (limit: any) => limit > 0 && limit <= 100, oneOf(null, filledText)]);
    const all = conversationOf(params[3], caller).turns.toReversed();
    const start = Number(params[5]?.slice('from-'.length) ?? 0);
    const end = start + params[4];
    const turns = all
      .slice(start, end)
      .map(({ id, createdAt, question, answer }) =>
        answer ? [id, time(createdAt), 2, null, answer] : [id, time(createdAt), 1, question],
      );
    return turns.length ? row({ 0: turns, 1: end < all.length ? `from-${end}` : null }) : [];
  },
  oXwmh(params, caller) {
    demand(params, [null, uuid]);
    return conversationOf(params[1], caller).isAnswering ? ['token', 2] : [null, 1];
  },
};
