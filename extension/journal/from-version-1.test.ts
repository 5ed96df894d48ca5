import 'fake-indexeddb/auto';
import { openDB } from 'idb';
import { expect, test } from 'vitest';
import { PLACE, storedWrite } from '../../tests/support/stored-write.ts';
import type { Write } from './records.ts';
import { Store } from './store.ts';

/** Version 1 claimed every object of a write as ours. */
async function upgraded(...effects: Write[]): Promise<Store> {
  const name = crypto.randomUUID();
  const old = await openDB(name, 1, {
    upgrade(db) {
      db.createObjectStore('effects', { keyPath: 'id' });
      db.createObjectStore('requests', { keyPath: ['place', 'key'] });
      db.createObjectStore('claims', { keyPath: ['place', 'objectId'] });
    },
  });
  for (const effect of effects) {
    await old.put('effects', effect);
    await old.put('requests', { place: PLACE, key: effect.key, effectIds: [effect.id] });
    if (effect.objectId) await old.put('claims', { place: PLACE, objectId: effect.objectId, isOurs: true });
  }
  old.close();
  return Store.open(name);
}

test('keys and freezes survive, and a confirmed write counts as returned', async () => {
  const store = await upgraded(storedWrite('done', { updatedAt: 5 }), storedWrite('lost', { state: 'UNKNOWN' }));
  expect(await store.request(PLACE, 'done')).toEqual({ place: PLACE, key: 'done', writeIds: ['done'] });
  expect(await store.writes(['done'])).toMatchObject([{ returnedAt: 5 }]);
  expect(await store.open()).toMatchObject([{ id: 'lost', state: 'UNKNOWN' }]);
  expect([...store.db.objectStoreNames]).not.toContain('effects');
});

test('Studio work that only a later read confirmed is no longer ours', async () => {
  const store = await upgraded(
    storedWrite('prompt', { kind: 'artifact', objectId: 'named', updatedAt: 1000 }),
    storedWrite('slow', { kind: 'artifact', objectId: 'guessed', updatedAt: 60_000 }),
  );
  expect(await store.claim(PLACE, 'named')).toMatchObject({ isOurs: true });
  expect(await store.claim(PLACE, 'guessed')).toMatchObject({ isOurs: false });
});

test("a note's claim holds what the bridge wrote last", async () => {
  const store = await upgraded(
    storedWrite('a', { kind: 'note-update', subject: 'note', intent: { content: 'second' }, createdAt: 2 }),
    storedWrite('b', { objectId: 'note', intent: { title: 'Plan', words: 'first' }, createdAt: 1 }),
  );
  expect((await store.claim(PLACE, 'note'))?.wrote).toEqual({ title: 'Plan', content: 'second' });
});

test('an empty note that waited for its text is let go', async () => {
  const store = await upgraded(storedWrite('half', { state: 'UNKNOWN', step: 'created', objectId: 'empty' }));
  expect(await store.claim(PLACE, 'empty')).toBeUndefined();
  expect(await store.writes(['half'])).toMatchObject([{ state: 'UNKNOWN', objectId: undefined, step: undefined }]);
});
