import { createHash } from 'node:crypto';

/** The same seed gives the same choices. */
export function seeded(seed: string) {
  let draws = 0;
  const next = () => createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32LE() / 2 ** 32;
  return {
    chance: (probability: number) => next() < probability,
    pick: <T>(items: T[]) => items[Math.floor(next() * items.length)] as T,
  };
}
