import { chaos } from '../tests/chaos/run.ts';
import { syncChaos } from '../tests/chaos/sync/run.ts';
import { MUST_BE_ZERO as SYNC_FAILURES } from '../tests/chaos/sync/tally.ts';
import { MUST_BE_ZERO as WRITE_FAILURES } from '../tests/chaos/tally.ts';
import { Rig } from '../tests/support/rig.ts';

const USAGE = 'Usage: npm run chaos -- [writes | syncs] [COUNT] [SEED]';
const PARTS = [
  { name: 'writes', usualCount: 1000, play: chaos, failures: WRITE_FAILURES },
  { name: 'syncs', usualCount: 300, play: syncChaos, failures: SYNC_FAILURES },
];

const words = process.argv.slice(2);
const named = PARTS.filter(({ name }) => name === words[0]);
const [given, seed = '1', ...rest] = words.slice(named.length);
if ((given !== undefined && !/^[1-9]\d*$/.test(given)) || !/^\w+$/.test(seed) || rest.length) throw new Error(USAGE);

for (const { name, usualCount, play, failures } of named.length ? named : PARTS) {
  const count = Number(given ?? usualCount);
  const rig = await Rig.start();
  const tell = (soFar: Record<string, number>) => console.error(`${soFar[name]} of ${count} ${name}`);
  const tally: Record<string, number> = await play(rig, count, seed, tell).finally(() => rig.stop());
  console.table(tally);
  if (failures.some((failure) => tally[failure])) process.exitCode = 1;
}
