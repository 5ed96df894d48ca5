import { type DBSchema, openDB } from 'idb';
import { once } from '../../shared/async.ts';
import type { Caller } from '../../shared/messages.ts';
import type { Write } from '../journal/records.ts';
import { storedLock } from './locks.ts';
import { openJournal } from './open-journal.ts';

export type Check = { at: number } & ({ found: 'no sign' | 'busy' } | { found: 'failure'; problem: string });

interface Sender extends Pick<Caller, 'client' | 'project'> {
  notebookTitle?: string;
}

/** What the popup says of an unknown write beyond the journal's record, by its id. A sender is null if it cannot be told. */
interface RemarksSchema extends DBSchema {
  senders: { key: string; value: Sender | null };
  checks: { key: string; value: Check };
}

const STORES = ['senders', 'checks'] as const;

const remarksStore = once(() =>
  openDB<RemarksSchema>('write-remarks', 1, {
    upgrade(db) {
      for (const name of STORES) db.createObjectStore(name);
    },
  }),
);

export async function remarksOn({ id }: Write) {
  const db = await remarksStore();
  return { sender: await db.get('senders', id), check: await db.get('checks', id) };
}

/** For a call that has just ended unknown. If two requests could be its own, neither gets a name. */
export async function noteSender({ session, client, project }: Caller, operation: string): Promise<void> {
  const [db, journal, lock] = await Promise.all([remarksStore(), openJournal(), storedLock(session)]);
  const [unknown, noted] = await Promise.all([journal.store.inState('UNKNOWN'), db.getAllKeys('senders')]);
  const isInReach = ({ place: [, notebookId] }: Write) => !notebookId || notebookId === lock?.notebook?.id;
  const fresh = unknown.filter(
    (write) => write.operation === operation && isInReach(write) && !noted.includes(write.id),
  );
  const isCertain = new Set(fresh.map(({ key }) => key)).size === 1;
  const sender = isCertain ? { client, project, notebookTitle: lock?.notebook?.title } : null;
  await Promise.all(fresh.map(({ id }) => db.put('senders', sender, id)));
}

export async function noteCheck(writes: Write[], check: Check): Promise<void> {
  const db = await remarksStore();
  await Promise.all(writes.map(({ id }) => db.put('checks', check, id)));
}

export async function forgetSettled(): Promise<void> {
  const [db, journal] = await Promise.all([remarksStore(), openJournal()]);
  for (const name of STORES) {
    const noted = await db.getAllKeys(name);
    const unknown = new Set(noted.length ? (await journal.unknown()).map(({ id }) => id) : []);
    await Promise.all(noted.filter((id) => !unknown.has(id)).map((id) => db.delete(name, id)));
  }
}
