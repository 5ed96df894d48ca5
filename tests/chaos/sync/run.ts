import type { Rig } from '../../support/rig.ts';
import { History } from './history.ts';
import { type Layout, Round } from './round.ts';
import { emptyTally, type Tally } from './tally.ts';

const MOST_STEPS = 14;
/** A round's first sync, the one of a half deleted folder, and the quiet one. */
const LONE_SYNCS = 3;
/** Single files; bundles; and single files that fit only until versions pile up. */
const LAYOUTS: Layout[] = [
  { files: 14, sourceLimit: 50 },
  { files: 80, sourceLimit: 24 },
  { files: 16, sourceLimit: 24 },
];

/**
 * Makes at least `syncs` calls, in two rounds or more; the watcher's runs come on top. The seed fixes the folders'
 * changes and the mishaps. How the runs interleave is up to the machine. A check that fails prints its history.
 */
export async function syncChaos(rig: Rig, syncs: number, seed: string, onRound?: (tally: Tally) => void) {
  const tally = emptyTally();
  const rounds = Math.max(2, Math.ceil(syncs / (2 * MOST_STEPS + LONE_SYNCS)));
  const steps = Math.max(1, Math.ceil((syncs / rounds - LONE_SYNCS) / 2));
  for (let round = 0; round < rounds; round++) {
    const history = new History(`seed ${seed}, round ${round}`, tally);
    await new Round(rig, history, LAYOUTS[round % LAYOUTS.length]!).play(steps, round * steps);
    onRound?.(tally);
  }
  return tally;
}
