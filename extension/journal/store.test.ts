import 'fake-indexeddb/auto';
import { expect, test } from 'vitest';
import { PLACE, storedWrite } from '../../tests/support/stored-write.ts';
import { Store } from './store.ts';

const DAY_MS = 86_400_000;

test('at start-up SENT becomes UNKNOWN and PREPARED becomes REJECTED', async () => {
  const first = await Store.open('restart');
  await first.save([storedWrite('sent', { state: 'SENT' }), storedWrite('unsent', { state: 'PREPARED' })]);
  first.db.close();
  const second = await Store.open('restart');
  expect(await second.writes(['sent', 'unsent'])).toMatchObject([{ state: 'UNKNOWN' }, { state: 'REJECTED' }]);
});

test('resolved records go after 30 days, and an unknown one never', async () => {
  const store = await Store.open('expiry');
  for (const write of [storedWrite('done', {}), storedWrite('lost', { state: 'UNKNOWN' })]) {
    const { id, key, operation } = write;
    await store.save([write], { request: { place: PLACE, key, operation, digest: '', writeIds: [id], createdAt: 0 } });
  }
  await store.expire(29 * DAY_MS);
  expect(await store.db.getAllKeys('writes')).toEqual(['done', 'lost']);
  await store.expire(31 * DAY_MS);
  expect(await store.db.getAllKeys('writes')).toEqual(['lost']);
  expect(await store.db.getAllKeys('requests')).toEqual([[PLACE, 'lost']]);
});
