import { expect, test } from 'vitest';
import { chaos } from '../chaos/run.ts';
import { EXERCISED, MUST_BE_ZERO } from '../chaos/tally.ts';
import { useRig } from '../support/use-rig.ts';

const rig = useRig();

test('a short chaos run loses, repeats and misreports nothing', async () => {
  const tally = await chaos(rig, 100, 'short');
  expect(tally).toMatchObject({ writes: 100, ...Object.fromEntries(MUST_BE_ZERO.map((name) => [name, 0])) });
  expect(EXERCISED.filter((name) => !tally[name])).toEqual([]);
  expect(tally.faults).toBeGreaterThan(10);
  expect(tally.confirmed).toBeGreaterThan(50);
});
