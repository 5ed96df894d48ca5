import { type DBSchema, openDB } from 'idb';
import { once } from '../../../shared/async.ts';
import { BridgeError } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { LockedNotebook } from '../../pipeline/lock-store.ts';

/** An answer as Google gave it, which a note with citations is made from. */
export interface KeptAnswer {
  id: string;
  /** The account and the notebook. */
  place: string;
  keptAt: number;
  question: string;
  text: string;
  document: unknown;
}

interface Schema extends DBSchema {
  answers: { key: string; value: KeptAnswer; indexes: { age: number } };
}

const store = once(() =>
  openDB<Schema>('answers', 1, {
    upgrade: (db) => void db.createObjectStore('answers', { keyPath: 'id' }).createIndex('age', 'keptAt'),
  }),
);

function placeOf({ account, id }: LockedNotebook): string {
  return `${account} ${id}`;
}

/** Gives its id. The oldest make room. */
export async function keepAnswer(
  notebook: LockedNotebook,
  answer: Pick<KeptAnswer, 'question' | 'text' | 'document'>,
  id = `ans_${crypto.randomUUID().replaceAll('-', '').slice(0, 16)}`,
): Promise<string> {
  const { store: answers, done } = (await store()).transaction('answers', 'readwrite');
  void answers.put({ ...answer, id, place: placeOf(notebook), keptAt: Date.now() });
  const surplus = (await answers.count()) - LIMITS.keptAnswers;
  const oldest = surplus > 0 ? await answers.index('age').getAllKeys(null, surplus) : [];
  await Promise.all([...oldest.map((key) => answers.delete(key)), done]);
  return id;
}

export async function keptAnswer(notebook: LockedNotebook, id: string): Promise<KeptAnswer> {
  const answer = await (await store()).get('answers', id);
  if (answer?.place === placeOf(notebook)) return answer;
  throw new BridgeError(
    'NOT_FOUND',
    `This notebook has no such answer_id. One works only in its own notebook, and the last ${LIMITS.keptAnswers} are kept. Ask again.`,
  );
}
