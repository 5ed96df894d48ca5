import { cpus } from 'node:os';
import { Rig } from '../../tests/support/rig.ts';
import { everyTool } from './every-tool.ts';
import { longAnswer } from './long-answer.ts';
import { overhead } from './overhead.ts';
import { parsers } from './parsers.ts';
import { roundTrips } from './round-trips.ts';
import { startUp } from './start-up.ts';
import { sync } from './sync.ts';
import { transfers } from './transfers.ts';

const PARTS: Record<string, (rig: Rig) => Promise<void>> = {
  'start-up': startUp,
  'round-trips': roundTrips,
  overhead,
  'long-answer': longAnswer,
  transfers,
  sync,
  'every-tool': everyTool,
  parsers,
};

const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !(name in PARTS));
if (unknown) throw new Error(`There is no part "${unknown}". The parts are: ${Object.keys(PARTS).join(', ')}.`);

console.log(
  `Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}, with Google simulated on loopback. Figures are medians.`,
);
for (const [name, part] of Object.entries(PARTS)) {
  if (wanted.length && !wanted.includes(name)) continue;
  const rig = await Rig.start();
  await part(rig).finally(() => rig.stop());
}
