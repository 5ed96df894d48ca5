import { expect, test } from 'vitest';
import { syncChaos } from '../chaos/sync/run.ts';
import { EXERCISED, MUST_BE_ZERO } from '../chaos/sync/tally.ts';
import { useRig } from '../support/use-rig.ts';

const rig = useRig();

test('a short chaos run of syncs loses, touches and misreports nothing', async () => {
  const tally = await syncChaos(rig, 26, 'short');
  expect(tally).toMatchObject(Object.fromEntries(MUST_BE_ZERO.map((name) => [name, 0])));
  expect(EXERCISED.filter((name) => !tally[name])).toEqual([]);
}, 240_000);
