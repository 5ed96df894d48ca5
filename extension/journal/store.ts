import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { BridgeError, errorBody } from '../../shared/errors.ts';
import { type Claim, type Effect, isUnresolved, now, type PlaceKey, type Request, type State } from './records.ts';

const VERSION = 1;
const KEPT_MS = 30 * 86_400_000;
const STRICT = { durability: 'strict' } as const;

interface JournalSchema extends DBSchema {
  effects: { key: string; value: Effect; indexes: { subject: [PlaceKey, string]; state: State } };
  requests: { key: [PlaceKey, string]; value: Request; indexes: { time: [PlaceKey, number]; age: number } };
  claims: { key: [PlaceKey, string]; value: Claim };
}

export class Store {
  private constructor(readonly db: IDBPDatabase<JournalSchema>) {}

  /** Nothing is in flight in a worker that has just started, which settles what the last one left open. */
  static async open(name = 'journal'): Promise<Store> {
    const db = await openDB<JournalSchema>(name, VERSION, {
      upgrade(db, from) {
        if (from < 1) {
          const effects = db.createObjectStore('effects', { keyPath: 'id' });
          effects.createIndex('subject', ['place', 'subject']);
          effects.createIndex('state', 'state');
          const requests = db.createObjectStore('requests', { keyPath: ['place', 'key'] });
          requests.createIndex('time', ['place', 'createdAt']);
          requests.createIndex('age', 'createdAt');
          db.createObjectStore('claims', { keyPath: ['place', 'objectId'] });
        }
      },
    });
    const store = new Store(db);
    const neverSent = errorBody(
      new BridgeError('BROWSER_UNAVAILABLE', 'The browser stopped before this was sent. Call again.'),
    );
    await store.save([
      ...(await store.inState('SENT')).map((effect): Effect => ({ ...effect, state: 'UNKNOWN' })),
      ...(await store.inState('PREPARED')).map(
        (effect): Effect => ({ ...effect, state: 'REJECTED', error: neverSent }),
      ),
    ]);
    return store;
  }

  inState(state: State): Promise<Effect[]> {
    return this.db.getAllFromIndex('effects', 'state', state);
  }

  request(place: PlaceKey, key: string): Promise<Request | undefined> {
    return this.db.get('requests', [place, key]);
  }

  async effects(ids: string[]): Promise<Effect[]> {
    const { store } = this.db.transaction('effects');
    return (await Promise.all(ids.map((id) => store.get(id)))).filter((effect) => effect !== undefined);
  }

  /** Oldest first. */
  async about(place: PlaceKey, subject: string): Promise<Effect[]> {
    return (await this.db.getAllFromIndex('effects', 'subject', [place, subject])).sort(
      (a, b) => a.createdAt - b.createdAt,
    );
  }

  claim(place: PlaceKey, objectId: string): Promise<Claim | undefined> {
    return this.db.get('claims', [place, objectId]);
  }

  /** Newest first, from just before `before`. */
  async recentRequests(place: PlaceKey, before: number, count: number, since = 0): Promise<Request[]> {
    const found: Request[] = [];
    const range = IDBKeyRange.bound([place, since], [place, before], false, true);
    let cursor = await this.db.transaction('requests').store.index('time').openCursor(range, 'prev');
    for (; cursor && found.length < count; cursor = await cursor.continue()) found.push(cursor.value);
    return found;
  }

  /** One transaction, on disk when this resolves. */
  async save(
    effects: Effect[],
    also: { request?: Request; replaced?: Effect[]; claims?: Claim[]; gone?: [PlaceKey, string][] } = {},
  ): Promise<void> {
    const tx = this.db.transaction(['effects', 'requests', 'claims'], 'readwrite', STRICT);
    for (const effect of effects) effect.updatedAt = now();
    const writes = [
      ...effects.map((effect) =>
        tx.objectStore('effects').put(isUnresolved(effect) ? effect : { ...effect, before: [] }),
      ),
      ...(also.replaced ?? []).map(({ id }) => tx.objectStore('effects').delete(id)),
      ...(also.claims ?? []).map((claim) => tx.objectStore('claims').put(claim)),
      ...(also.gone ?? []).map((key) => tx.objectStore('claims').delete(key)),
      also.request && tx.objectStore('requests').put(also.request),
    ];
    tx.commit();
    await Promise.all([...writes, tx.done]);
  }

  /** A request goes once all its effects have been resolved for 30 days. An unresolved one never does. */
  async expire(): Promise<void> {
    const limit = Date.now() - KEPT_MS;
    for (const { place, key } of await this.db.getAllFromIndex('requests', 'age', IDBKeyRange.upperBound(limit))) {
      const tx = this.db.transaction(['effects', 'requests'], 'readwrite');
      const effectIds = (await tx.objectStore('requests').get([place, key]))?.effectIds ?? [];
      const effects = await Promise.all(effectIds.map((id) => tx.objectStore('effects').get(id)));
      if (effects.some((effect) => effect && (isUnresolved(effect) || effect.updatedAt > limit))) continue;
      for (const effect of effects) if (effect?.key === key) void tx.objectStore('effects').delete(effect.id);
      await Promise.all([tx.objectStore('requests').delete([place, key]), tx.done]);
    }
  }
}
