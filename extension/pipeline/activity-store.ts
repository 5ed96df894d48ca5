import { type DBSchema, openDB } from 'idb';
import { once } from '../../shared/async.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { ErrorCode } from '../../shared/reasons/codes.ts';
import type { LockedNotebook } from './lock-store.ts';

/** One call of a client, as the activity page shows it. */
export interface Deed {
  /** A write's is made of its notebook and its key, so that its retries are one deed. */
  id: string;
  /** Its time, made unique. */
  order: number;
  session: string;
  client: string;
  project?: string;
  notebook?: LockedNotebook;
  words: string;
  failure?: ErrorCode;
  /** It wrote, changed or deleted a note, whose text is kept. */
  isOfNote?: boolean;
  /** The key of a write that a person may undo. */
  key?: string;
  /** What came of that. `done` holds the writes that need no further try. */
  undo?: { done: string[]; remarks: string[]; isWhole: boolean; changed: boolean };
}

/** What is needed to put one thing back, or the text that a write put in. */
interface Kept {
  deed: string;
  subject: string;
  /** Its time and its size, for the index that clears the oldest. */
  age: [at: number, bytes: number];
  data: unknown;
}

interface Schema extends DBSchema {
  deeds: { key: string; value: Deed; indexes: { order: number; session: string } };
  kept: { key: [string, string]; value: Kept; indexes: { age: [number, number] } };
  /** A restored object has a new id, under which older deeds must find it. */
  moved: { key: string; value: string };
}

const DAY_MS = 86_400_000;
const TRIM_AFTER_BYTES = LIMITS.undoBytes / 16;

export const activityStore = once(() =>
  openDB<Schema>('activity', 1, {
    upgrade(db) {
      const deeds = db.createObjectStore('deeds', { keyPath: 'id' });
      deeds.createIndex('order', 'order');
      deeds.createIndex('session', 'session');
      db.createObjectStore('kept', { keyPath: ['deed', 'subject'] }).createIndex('age', 'age');
      db.createObjectStore('moved');
    },
  }),
);

let lastOrder = 0;
let bytesSinceTrim = 0;

export function nextOrder(): number {
  lastOrder = Math.max(Date.now(), lastOrder + 0.01);
  return lastOrder;
}

/** Newest first. It reads no more than it gives, however long the log is. */
export async function deedsBefore(order: number, count: number): Promise<Deed[]> {
  const deeds: Deed[] = [];
  const index = (await activityStore()).transaction('deeds').store.index('order');
  let cursor = await index.openCursor(IDBKeyRange.upperBound(order, true), 'prev');
  for (; cursor && deeds.length < count; cursor = await cursor.continue()) deeds.push(cursor.value);
  return deeds;
}

export async function keep(deed: string, subject: string, data: unknown): Promise<void> {
  const bytes = new Blob([JSON.stringify(data)]).size;
  const tx = (await activityStore()).transaction('kept', 'readwrite', { durability: 'strict' });
  await Promise.all([tx.store.put({ deed, subject, age: [Date.now(), bytes], data }), tx.done]);
  bytesSinceTrim += bytes;
  if (bytesSinceTrim > TRIM_AFTER_BYTES) await trimActivity();
}

export async function keptFor(deed: string, subject: string): Promise<unknown> {
  return (await (await activityStore()).get('kept', [deed, subject]))?.data;
}

/** Drops what is too old, and the oldest of what is too much. */
export async function trimActivity(now = Date.now()): Promise<void> {
  bytesSinceTrim = 0;
  const oldest = now - LIMITS.activityDays * DAY_MS;
  const tx = (await activityStore()).transaction(['deeds', 'kept'], 'readwrite');
  const [deeds, kept] = [tx.objectStore('deeds'), tx.objectStore('kept')];
  const expired = await deeds.index('order').count(IDBKeyRange.upperBound(oldest));
  const surplus = Math.max(expired, (await deeds.count()) - LIMITS.activityRecords);
  for (const id of surplus > 0 ? await deeds.index('order').getAllKeys(null, surplus) : []) void deeds.delete(id);
  let total = 0;
  for (let cursor = await kept.index('age').openKeyCursor(null, 'prev'); cursor; cursor = await cursor.continue()) {
    const [at, bytes] = cursor.key;
    total += bytes;
    if (at < oldest || total > LIMITS.undoBytes) void kept.delete(cursor.primaryKey);
  }
  await tx.done;
}

export async function clearActivity(): Promise<void> {
  const db = await activityStore();
  await Promise.all([db.clear('deeds'), db.clear('kept'), db.clear('moved')]);
}
