import type { Call } from '../../google/batchexecute.ts';
import { CTX } from '../../google/batchexecute.ts';
import { at, drift, listAt, numberAt, required, textAt, timeAt } from '../../google/slots.ts';
import { understood } from '../../google/unread.ts';

const [QUESTION, ANSWER] = [1, 2];
const [GENERATING, FAILED, CANCELLED] = [1, 3, 4];
const TURNS_PER_PAGE = 20;

/** One turn of the user's own chat. */
interface Turn {
  id: string;
  createdAt?: number;
  question?: string;
  /** An answer's last frame, as the stream has it. */
  snapshot?: unknown;
  status?: number;
}

/** A question with what became of it. */
export interface Asked {
  id: string;
  createdAt?: number;
  question: string;
  /** Absent while there is no whole answer. */
  snapshot?: unknown;
  hasFailed: boolean;
}

export function getConversation(notebook: string): Call<string | undefined> {
  return {
    id: 'hPTbtc',
    writes: false,
    notebook,
    params: [CTX, null, notebook, 20],
    decode(result) {
      const [first] = listAt('the conversations', result, 0);
      return first === undefined ? undefined : required('the id of a conversation', textAt(first, 0));
    },
  };
}

function decodeTurn(row: unknown): Turn {
  const kind = numberAt(row, 2);
  if (kind !== QUESTION && kind !== ANSWER) throw drift('the kind of a turn');
  return {
    id: required('the id of a turn', textAt(row, 0)),
    createdAt: timeAt(row, 1),
    question: kind === QUESTION ? required('the text of a question', textAt(row, 3)) : undefined,
    snapshot: at(row, 4),
    status: numberAt(row, 5),
  };
}

/** Newest first. The call names no notebook, so its id must come from that notebook's own list. */
export function getTurns(
  notebook: string,
  conversation: string,
  token?: string,
): Call<{ turns: Turn[]; next?: string }> {
  return {
    id: 'khqZz',
    writes: false,
    notebook,
    params: [CTX, null, null, conversation, TURNS_PER_PAGE, ...(token ? [token] : [])],
    decode: (result, unread) => ({
      turns: understood('turn', listAt('the turns', result, 0), decodeTurn, unread),
      next: textAt(result, 1),
    }),
  };
}

export function isAnswering(notebook: string, conversation: string): Call<boolean> {
  return {
    id: 'oXwmh',
    writes: false,
    notebook,
    params: [null, conversation],
    decode: (result) => required('the state of a conversation', numberAt(result, 1)) === 2,
  };
}

/** By their kinds, since a question may have no answer yet and a page may cut a pair. Newest first. */
export function paired(turns: Turn[]): Asked[] {
  return turns.flatMap(({ id, createdAt, question }, index) => {
    if (question === undefined) return [];
    const next = turns[index - 1];
    const answer = next?.question === undefined ? next : undefined;
    const hasFailed = answer?.status === FAILED || answer?.status === CANCELLED;
    const isWhole = !hasFailed && answer?.status !== GENERATING && textAt(answer?.snapshot, 0, 0);
    return { id, createdAt, question, snapshot: isWhole ? answer?.snapshot : undefined, hasFailed };
  });
}
