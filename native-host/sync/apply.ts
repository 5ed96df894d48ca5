import pLimit from 'p-limit';
import type { SyncListing } from '../../shared/operations/sync.ts';
import type { Activity } from '../../shared/rpc.ts';
import { compare, hasSameContent, holdsContent, isReady, type Owned, ownedIn, replaces, type Wanted } from './plan.ts';
import type { Remote } from './remote.ts';

const BATCH = { sources: 20, words: 500_000 };
const BATCHES_AT_ONCE = 3;
const NO_SLOT = 'The notebook is full, and a new version goes in before the old one leaves. Delete one source.';
const NOT_READY = 'Google has not finished processing it. The next sync goes on from here.';

export interface Work {
  name: string;
  wanted: Wanted[];
  /** Old sources that may go. */
  outdated: Owned[];
  sourceLimit: number;
}

export interface Done {
  /** Why a wanted source is not there and ready, by title, or why an old one could not be removed, by id. */
  failures: Map<string, string>;
  /** As the notebook holds them afterwards. */
  owned: Owned[];
}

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

/** A file that was only renamed lives on in any one copy of its content. */
function successorsOf(old: Owned, wanted: Wanted[]): Wanted[] {
  const newer = wanted.filter((each) => replaces(each, old));
  return newer.length ? newer : wanted.filter((each) => hasSameContent(each, old)).slice(0, 1);
}

/** Goes by what a listing shows, never by what a reply said: an old source leaves only when all that replace it are seen ready. */
export async function apply(
  { name, wanted, outdated, sourceLimit }: Work,
  first: SyncListing,
  remote: Remote,
  { progress }: Activity,
): Promise<Done> {
  const successors = new Map(outdated.map((old) => [old.id, holdsContent(old) ? successorsOf(old, wanted) : []]));
  const titles = new Set(wanted.map(({ title }) => title));
  const [failures, tried] = [new Map<string, string>(), new Set<Wanted>()];
  const total = compare(wanted, ownedIn(first, name)).missing.length + outdated.length;
  let [listing, done] = [first, 0];
  const advance = (steps: number) => {
    done += steps;
    progress({ message: 'Syncing sources', done: Math.min(done, total), total });
  };

  async function remove(sources: Owned[]): Promise<void> {
    const ids = sources.map(({ id }) => id);
    const failure = await remote.remove(ids);
    if (failure) for (const id of ids) failures.set(id, failure);
    else listing = { ...listing, sources: listing.sources.filter(({ id }) => !ids.includes(id)) };
    advance(ids.length);
  }

  async function add(next: Wanted[]): Promise<void> {
    const limit = pLimit(BATCHES_AT_ONCE);
    const adding = limit.map(batched(next), async (batch) => {
      for (const each of batch) tried.add(each);
      for (const [{ title }, failure] of await remote.add(batch)) failures.set(title, failure);
      advance(batch.length);
    });
    await adding.finally(limit.clearQueue);
    listing = await remote.list();
  }

  for (advance(0); ; ) {
    const owned = ownedIn(listing, name);
    const now = compare(wanted, owned);
    const ready = new Set(owned.filter(isReady).map(({ title }) => title));
    const awaited = ({ id }: Owned) => (successors.get(id) ?? []).filter(({ title }) => !ready.has(title));
    // Beside the planned ones: a copy that landed late, or a row that failed.
    const leaving = now.outdated.filter(
      ({ id, title, status }) =>
        !failures.has(id) && (successors.has(id) || (titles.has(title) && status !== 'pending')),
    );
    const toAdd = now.missing.filter((each) => !tried.has(each));
    const free = sourceLimit - listing.sources.length;
    // A file that is gone may have moved, so its source stays until the adds are done or need its slot.
    const mayLinger = (old: Owned) =>
      toAdd.length > 0 && free > 0 && holdsContent(old) && successors.get(old.id)?.length === 0;
    const due = leaving.filter((old) => !awaited(old).length && !mayLinger(old));
    if (due.length) await remove(due);
    else if (toAdd.length && free > 0) {
      // First what frees the most slots.
      const frees = new Map<Wanted, number>();
      for (const group of leaving.map(awaited))
        for (const each of group) frees.set(each, (frees.get(each) ?? 0) + 1 / group.length);
      await add(toAdd.sort((a, b) => (frees.get(b) ?? 0) - (frees.get(a) ?? 0)).slice(0, free));
    } else {
      for (const each of wanted) {
        if (ready.has(each.title)) failures.delete(each.title);
        else if (!failures.has(each.title)) failures.set(each.title, toAdd.includes(each) ? NO_SLOT : NOT_READY);
      }
      return { failures, owned };
    }
  }
}
