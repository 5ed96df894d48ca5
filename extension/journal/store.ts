import { type IDBPDatabase, openDB } from 'idb';
import { BridgeError, errorBody } from '../../shared/errors.ts';
import { fromVersion1 } from './from-version-1.ts';
import { type Claim, isUnresolved, type PlaceKey, type Request, type State, type Write } from './records.ts';
import { createStores, type JournalSchema, rowOf, VERSION } from './schema.ts';

const KEPT_MS = 30 * 86_400_000;
const STRICT = { durability: 'strict' } as const;

/** What is stored in one step with some writes. */
export interface Also {
  request?: Request;
  replaced?: Write[];
  claims?: Claim[];
  gone?: [PlaceKey, string][];
}

/** Nothing is in flight in a worker that has just started, which settles what the last one left open. */
export async function recover(store: Store): Promise<void> {
  const error = errorBody(
    new BridgeError('BROWSER_UNAVAILABLE', 'The browser stopped before this was sent. Call again.'),
  );
  await store.save([
    ...(await store.inState('SENT')).map((write): Write => ({ ...write, state: 'UNKNOWN' })),
    ...(await store.inState('PREPARED')).map((write): Write => ({ ...write, state: 'REJECTED', error })),
  ]);
}

function oldestFirst(writes: Write[]): Write[] {
  return writes.sort((a, b) => a.createdAt - b.createdAt);
}

export class Store {
  private constructor(readonly db: IDBPDatabase<JournalSchema>) {}

  static async open(name = 'journal'): Promise<Store> {
    const db = await openDB<JournalSchema>(name, VERSION, {
      upgrade(db, from, _to, tx) {
        createStores(db);
        if (from === 1) fromVersion1(tx).catch(() => tx.abort());
      },
    });
    const store = new Store(db);
    await recover(store);
    return store;
  }

  inState(state: State): Promise<Write[]> {
    return this.db.getAllFromIndex('writes', 'state', state);
  }

  request(place: PlaceKey, key: string): Promise<Request | undefined> {
    return this.db.get('requests', [place, key]);
  }

  async writes(ids: string[]): Promise<Write[]> {
    if (!ids.length) return [];
    const { store } = this.db.transaction('writes');
    return (await Promise.all(ids.map((id) => store.get(id)))).filter((write) => write !== undefined);
  }

  async identical({ place, fingerprint }: Pick<Write, 'place' | 'fingerprint'>): Promise<Write[]> {
    return oldestFirst(await this.db.getAllFromIndex('writes', 'identical', [place, fingerprint]));
  }

  open(): Promise<Write[]> {
    return this.db.getAllFromIndex('writes', 'open');
  }

  async openAbout(place: PlaceKey, subject: string): Promise<Write[]> {
    return oldestFirst(await this.db.getAllFromIndex('writes', 'open', [place, subject]));
  }

  unlistedSince(place: PlaceKey, since: number): Promise<Write[]> {
    const range = IDBKeyRange.bound([place, since], [place, Number.POSITIVE_INFINITY]);
    return this.db.getAllFromIndex('writes', 'unlisted', range);
  }

  claim(place: PlaceKey, objectId: string): Promise<Claim | undefined> {
    return this.db.get('claims', [place, objectId]);
  }

  claimsIn(place: PlaceKey): Promise<Claim[]> {
    return this.db.getAll('claims', IDBKeyRange.bound([place, ''], [place, []]));
  }

  /** Newest first, from just before `before`. */
  async recentRequests(place: PlaceKey, before: number, count: number): Promise<Request[]> {
    const found: Request[] = [];
    const range = IDBKeyRange.bound([place, 0], [place, before], false, true);
    let cursor = await this.db.transaction('requests').store.index('time').openCursor(range, 'prev');
    for (; cursor && found.length < count; cursor = await cursor.continue()) found.push(cursor.value);
    return found;
  }

  /** One transaction, on disk when this resolves. */
  async save(writes: Write[], { request, replaced = [], claims = [], gone = [] }: Also = {}): Promise<void> {
    if (!writes.length && !request && !claims.length) return;
    const tx = this.db.transaction(['writes', 'requests', 'claims'], 'readwrite', STRICT);
    const steps = [
      ...writes.map((write) => tx.objectStore('writes').put(rowOf(write))),
      ...replaced.map(({ id }) => tx.objectStore('writes').delete(id)),
      ...claims.map((claim) => tx.objectStore('claims').put(claim)),
      ...gone.map((key) => tx.objectStore('claims').delete(key)),
      request && tx.objectStore('requests').put(request),
    ];
    tx.commit();
    await Promise.all([...steps, tx.done]);
  }

  /** The transaction starts at once, so that the client's next call comes after it. */
  async markReturned(ids: string[], returnedAt: number): Promise<void> {
    const { store, done } = this.db.transaction('writes', 'readwrite');
    const mark = async (id: string) => {
      const write = await store.get(id);
      if (write?.state === 'CONFIRMED') await store.put(rowOf({ ...write, returnedAt }));
    };
    await Promise.all([...ids.map(mark), done]);
  }

  /** A request goes once all its writes have lain resolved for 30 days. An unresolved one never does. */
  async expire(now: number): Promise<void> {
    const limit = now - KEPT_MS;
    const isKept = (write: Write) => isUnresolved(write) || Math.max(write.updatedAt, write.returnedAt ?? 0) > limit;
    const requests = await this.db.getAllFromIndex('requests', 'age', IDBKeyRange.upperBound(limit));
    for (const { place, key } of requests) {
      const tx = this.db.transaction(['writes', 'requests'], 'readwrite');
      const ids = (await tx.objectStore('requests').get([place, key]))?.writeIds ?? [];
      const writes = await Promise.all(ids.map((id) => tx.objectStore('writes').get(id)));
      if (writes.some((write) => write && isKept(write))) continue;
      for (const id of ids) void tx.objectStore('writes').delete(id);
      await Promise.all([tx.objectStore('requests').delete([place, key]), tx.done]);
    }
    // What came from another profile belongs to no request here.
    const { store, done } = this.db.transaction('writes', 'readwrite');
    for (const write of await store.index('open').getAll()) if (!isKept(write)) void store.delete(write.id);
    await done;
  }
}
