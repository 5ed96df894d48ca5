import 'fake-indexeddb/auto';
import { afterEach, expect, test, vi } from 'vitest';
import { fc } from '../../tests/support/property.ts';
import { FATES, ToyNotebook } from '../../tests/support/toy-notebook.ts';

afterEach(() => vi.useRealTimers());

const step = fc.record({
  key: fc.constantFrom('k1', 'k2', 'k3', 'k4', 'k5'),
  word: fc.constantFrom('a', 'b', 'c'),
  fate: fc.constantFrom(...FATES),
  lateOnesLand: fc.boolean(),
});

test('under any keys, faults and crashes, nothing lands twice and no answer is false', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 12 }), async (steps) => {
      const toy = await new ToyNotebook().restart();
      const count = (word: string) =>
        [...toy.things.map((thing) => thing.word), ...toy.late].filter((each) => each === word).length;
      for (const { key, word, fate, lateOnesLand } of steps) {
        const answer = await toy.write(key, word, fate);
        if (answer === 'ok') expect(toy.things.map((thing) => thing.word)).toContain(word);
        if (answer === 'UPSTREAM_UNAVAILABLE') expect(count(word)).toBe(0);
        expect(count(word)).toBeLessThan(2);
        if (lateOnesLand) for (const late of toy.late.splice(0)) toy.land(late);
      }
      for (const late of toy.late.splice(0)) toy.land(late);
      await toy.journal.reconcile(toy.place);
      const confirmed = await toy.journal.store.inState('CONFIRMED');
      expect(confirmed.map(({ objectId }) => objectId).sort()).toEqual(toy.things.map(({ id }) => id).sort());
    }),
  );
});

test('at start-up SENT becomes UNKNOWN and PREPARED becomes REJECTED', async () => {
  const toy = await new ToyNotebook().restart();
  await toy.write('sent', 'a', 'crash before');
  const [sent] = await toy.journal.store.inState('UNKNOWN');
  await toy.journal.store.save([{ ...sent!, state: 'PREPARED' }]);
  await toy.restart();
  expect(await toy.journal.store.inState('REJECTED')).toMatchObject([{ id: sent!.id }]);
  expect(await toy.write('sent', 'a', 'lands')).toBe('ok');
});

test('adoption ends after 15 minutes, resolved records after 30 days, and a freeze only on release', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  const toy = await new ToyNotebook().restart();
  const { store } = toy.journal;
  await toy.write('done', 'a', 'lands');
  await toy.write('lost', 'b', 'lost');
  vi.setSystemTime(Date.now() + 16 * 60_000);
  await toy.write('again', 'a', 'lands');
  expect(toy.things).toHaveLength(2);
  vi.setSystemTime(Date.now() + 31 * 86_400_000);
  await store.expire(Date.now());
  expect((await store.db.getAll('requests')).map(({ key }) => key)).toEqual(['lost']);
  expect(await toy.write('fresh', 'b', 'lands')).toBe('MUTATION_UNKNOWN');
  await toy.journal.release(toy.place, await store.inState('UNKNOWN'));
  expect(await toy.write('fresh', 'b', 'lands')).toBe('ok');
});
