import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { BridgeError, errorBody } from '../../shared/errors.ts';
import { type Claim, type Effect, isUnresolved, now, type PlaceKey, type Request, type State } from './records.ts';

const VERSION = 1;
const KEPT_MS = 30 * 86_400_000;
const ADOPTED_FOR_MS = 15 * 60_000;
const STRICT = { durability: 'strict' } as const;

interface JournalSchema extends DBSchema {
  effects: {
    key: string;
    value: Effect & { /** Only an unresolved one has it, which keeps its index small. */ openSubject?: string };
    indexes: {
      subject: [PlaceKey, string, number];
      state: State;
      unresolved: [PlaceKey, string];
      unlisted: [PlaceKey, number];
    };
  };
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
          effects.createIndex('subject', ['place', 'subject', 'updatedAt']);
          effects.createIndex('unlisted', ['place', 'unlistedAt']);
          effects.createIndex('state', 'state');
          effects.createIndex('unresolved', ['place', 'openSubject']);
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

  /** What a new write on this subject may adopt: the unresolved, and what was settled lately. Oldest first. */
  async about(place: PlaceKey, subject: string): Promise<Effect[]> {
    const since = Date.now() - ADOPTED_FOR_MS;
    const range = IDBKeyRange.bound([place, subject, since], [place, subject, Number.POSITIVE_INFINITY]);
    const [recent, unknown] = await Promise.all([
      this.db.getAllFromIndex('effects', 'subject', range),
      this.db.getAllFromIndex('effects', 'unresolved', [place, subject]),
    ]);
    return [...unknown.filter(({ updatedAt }) => updatedAt < since), ...recent].sort(
      (a, b) => a.createdAt - b.createdAt,
    );
  }

  unlistedSince(place: PlaceKey, since: number): Promise<Effect[]> {
    return this.db.getAllFromIndex(
      'effects',
      'unlisted',
      IDBKeyRange.bound([place, since], [place, Number.POSITIVE_INFINITY]),
    );
  }

  claim(place: PlaceKey, objectId: string): Promise<Claim | undefined> {
    return this.db.get('claims', [place, objectId]);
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
  async save(
    effects: Effect[],
    also: { request?: Request; replaced?: Effect[]; claims?: Claim[]; gone?: [PlaceKey, string][] } = {},
  ): Promise<void> {
    const tx = this.db.transaction(['effects', 'requests', 'claims'], 'readwrite', STRICT);
    for (const effect of effects) effect.updatedAt = now();
    const writes = [
      ...effects.map((effect) =>
        tx
          .objectStore('effects')
          .put(
            isUnresolved(effect)
              ? { ...effect, openSubject: effect.subject }
              : { ...effect, openSubject: undefined, before: [] },
          ),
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
