import pLimit from 'p-limit';
import type { Activity } from '../../shared/rpc.ts';
import { holdsContent, type Owned, replaces, type Wanted } from './plan.ts';
import type { Remote } from './remote.ts';

const BATCH = { sources: 20, words: 500_000 };
const BATCHES_AT_ONCE = 3;
const NO_SLOT = 'The notebook is full, and a new version goes in before the old one leaves. Delete one source.';

function batched(wanted: Wanted[]): Wanted[][] {
  const batches: Wanted[][] = [];
  let words = Number.POSITIVE_INFINITY;
  for (const each of wanted) {
    const weight = each.files.reduce((sum, { weight = Number.POSITIVE_INFINITY }) => sum + weight, 0);
    const last = batches.at(-1);
    words += weight;
    if (last && last.length < BATCH.sources && words <= BATCH.words) last.push(each);
    else {
      batches.push([each]);
      words = weight;
    }
  }
  return batches;
}

/** Adds into the slots that are free and removes each old source once all that replace it have landed, until nothing is left to do. */
export async function apply(
  missing: Wanted[],
  outdated: Owned[],
  freeSlots: number,
  remote: Remote,
  { progress }: Activity,
) {
  const failures = new Map<Wanted | Owned, string>();
  const toAdd = new Set(missing);
  const waiting = new Map(
    outdated.map((old) => [old, new Set(holdsContent(old) ? missing.filter((wanted) => replaces(wanted, old)) : [])]),
  );
  const total = missing.length + outdated.length;
  let [done, free] = [0, freeSlots];
  const advance = (steps: number) => {
    done += steps;
    progress({ message: 'Syncing sources', done, total });
  };

  for (advance(0); ; ) {
    const due = [...waiting].flatMap(([old, successors]) => (successors.size ? [] : old));
    if (due.length) {
      const failure = await remote.remove(due.map(({ id }) => id));
      for (const old of due) if (waiting.delete(old) && failure) failures.set(old, failure);
      free += failure ? 0 : due.length;
      advance(due.length);
    }
    // First what frees the most slots.
    const frees = new Map<Wanted, number>();
    for (const successors of waiting.values())
      for (const wanted of successors) frees.set(wanted, (frees.get(wanted) ?? 0) + 1 / successors.size);
    const next = [...toAdd].sort((a, b) => (frees.get(b) ?? 0) - (frees.get(a) ?? 0)).slice(0, Math.max(free, 0));
    if (!next.length) break;
    const limit = pLimit(BATCHES_AT_ONCE);
    const adding = limit.map(batched(next), async (batch) => {
      const failed = await remote.add(batch);
      for (const wanted of batch) {
        toAdd.delete(wanted);
        const failure = failed.get(wanted);
        if (failure) failures.set(wanted, failure);
        else for (const successors of waiting.values()) successors.delete(wanted);
      }
      free -= batch.length;
      advance(batch.length);
    });
    await adding.finally(limit.clearQueue);
  }
  for (const wanted of toAdd) failures.set(wanted, NO_SLOT);
  return { failures, stayed: new Set([...waiting.keys(), ...outdated.filter((old) => failures.has(old))]) };
}
