import { chaos } from '../tests/chaos/run.ts';
import { MUST_BE_ZERO } from '../tests/chaos/tally.ts';
import { Rig } from '../tests/support/rig.ts';

const [writes = '1000', seed = '1'] = process.argv.slice(2);
if (!(Number(writes) > 0) || !/^\w+$/.test(seed)) throw new Error('Usage: npm run chaos -- [WRITES] [SEED]');

const rig = await Rig.start();
const tally = await chaos(rig, Number(writes), seed, (tally) =>
  console.error(`${tally.writes} of ${writes} writes`),
).finally(() => rig.stop());
console.table(tally);
process.exitCode = MUST_BE_ZERO.some((name) => tally[name]) ? 1 : 0;
