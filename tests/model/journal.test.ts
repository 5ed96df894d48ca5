import { createHash, randomUUID } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { fc } from '../support/property.ts';
import { CASES } from './cases.ts';
import { history } from './history.ts';
import { play } from './play.ts';

// No real time passes, and nothing waits for another thread.
vi.mock('../../extension/google/clock.ts', async () => ({ googleTime: (await import('./clock.ts')).clock.now }));
vi.mock('../../shared/async.ts', async (original) => ({
  ...(await original<object>()),
  sleep: (await import('./clock.ts')).clock.pass,
}));
vi.stubGlobal('crypto', {
  randomUUID,
  subtle: { digest: (_name: string, bytes: Uint8Array) => createHash('sha256').update(bytes).digest() },
});

const numRuns = Number(process.env.FUZZ_RUNS ?? 5000);

test(
  "in any history the person's things are safe, each ok is true and each duplicate is reported",
  { timeout: 0 },
  () =>
    fc.assert(
      fc.asyncProperty(history, async (each) => void (await play(each))),
      { numRuns },
    ),
);

test.each(Object.entries(CASES))('%s', async (_name, { type = 'note', steps, ...expected }) => {
  expect(await play({ shapes: [{ type, title: 'Plan', content: 'one' }], steps })).toEqual(expected);
});
