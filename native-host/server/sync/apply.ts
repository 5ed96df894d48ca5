import pLimit from 'p-limit';
import { once } from '../../../shared/async.ts';
import type { SyncListing } from '../../../shared/contracts/index.ts';
import type { Activity } from '../../../shared/rpc.ts';
import type { Contents } from './contents.ts';
import { keepersAmong, outdatedAmong, type Wanted } from './plan.ts';
import type { Addition, Remote } from './remote.ts';
import { successorsAmong } from './successors.ts';
import { holdsContent, isReady, type Synced } from './synced.ts';

const BATCH = { sources: 20, words: 500_000 };
const BATCHES_AT_ONCE = 3;
const TRIES_TO_REMOVE = 2;
const NO_SLOT = 'The notebook is full, and a new version goes in before the old one leaves. Delete one source.';

export interface Changes {
  wanted: Wanted[];
  /** Old sources that may go. */
  outdated: Synced[];
  sourceLimit: number;
  contents: Contents;
  /** The sources of this mirror in a listing. */
  ownedIn(listing: SyncListing): Synced[];
  /** Is a source that another run has added meanwhile known to be of this folder's mirror? */
  mayReplace(rival: Synced): boolean;
}

export interface Done {
  /** Why a wanted source was not added, by title, or why an old one was not removed, by id. */
  failures: Map<string, string>;
  /** From a listing that was read after the last write. */
  owned: Synced[];
}

function batched(additions: Addition[]): Addition[][] {
  const batches: Addition[][] = [];
  let words = Number.POSITIVE_INFINITY;
  for (const each of additions) {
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

/** A source that is to leave, and what it still waits for. */
interface Leaver {
  source: Synced;
  awaited: Wanted[];
  losesFiles: boolean;
  /** What may be its successor is not ready. That keeps it only while its slot is not needed. */
  mayHaveMoved: boolean;
}

/**
 * Goes by what a listing shows, never by what a reply said. A source leaves only for ones that are ready and newer,
 * so the newest version of a file stays, whatever other runs do meanwhile.
 */
export class Application {
  readonly #failures = new Map<string, string>();
  readonly #tried = new Set<string>();
  readonly #removals = new Map<string, number>();
  readonly #atStart: Synced[];
  #done = 0;

  constructor(
    private readonly changes: Changes,
    private listing: SyncListing,
    private readonly remote: Pick<Remote, 'list' | 'add' | 'remove'>,
    private readonly progress: Activity['progress'],
  ) {
    this.#atStart = changes.ownedIn(listing);
  }

  readonly #successors = once(() =>
    successorsAmong(
      this.changes.wanted,
      this.#atStart.flatMap((source) => this.changes.contents.of(source)),
    ),
  );

  async run(): Promise<Done> {
    const { ownedIn, contents, sourceLimit } = this.changes;
    for (;;) {
      const owned = ownedIn(this.listing);
      await contents.learn(owned);
      const leavers = this.#leavers(owned);
      const additions = this.#additions(owned, leavers);
      const free = sourceLimit - this.listing.sources.length;
      const canAdd = additions.length > 0 && free > 0;
      // A file that is gone may have moved, so its source stays until the adds are done or need its slot.
      const lingers = ({ losesFiles, mayHaveMoved }: Leaver) =>
        additions.length ? canAdd && losesFiles : mayHaveMoved;
      const due = leavers.filter((leaver) => !leaver.awaited.length && !lingers(leaver));
      if (!due.length && !canAdd) {
        for (const { title } of additions) this.#failures.set(title, NO_SLOT);
        return { failures: this.#failures, owned };
      }
      const total = this.#done + additions.length + leavers.length;
      const advance = (steps: number) => {
        this.#done += steps;
        this.progress({ message: 'Syncing sources', done: this.#done, total });
      };
      advance(0);
      await (due.length ? this.#remove(due, advance) : this.#add(additions.slice(0, free), advance));
      this.listing = await this.remote.list();
    }
  }

  #leavers(owned: Synced[]): Leaver[] {
    const { wanted, outdated, contents, mayReplace } = this.changes;
    const keepers = keepersAmong(owned.filter(isReady));
    const planned = new Set(outdated.map(({ id }) => id));
    const titles = new Set(wanted.map(({ title }) => title));
    const leavers: Leaver[] = [];
    for (const source of outdatedAmong(owned, wanted)) {
      if ((this.#removals.get(source.id) ?? 0) >= TRIES_TO_REMOVE) continue;
      // Beside the planned ones: a second copy or a row that failed, and another run's version.
      const isSpare = titles.has(source.title) && source.status !== 'pending';
      const isRival = !isSpare && !planned.has(source.id);
      if (isRival && !(holdsContent(source) && this.#isNew(source) && mayReplace(source))) continue;
      if (!holdsContent(source)) {
        leavers.push({ source, awaited: [], losesFiles: false, mayHaveMoved: false });
        continue;
      }
      const { inPlace, elsewhere, perhaps, losesFiles } = this.#successors()(source, contents.of(source));
      if (isRival && losesFiles) continue;
      const awaited = [
        ...inPlace.filter(({ title }) => (keepers.get(title)?.rank ?? -1) <= source.rank),
        ...elsewhere.filter(({ title }) => !keepers.has(title)),
      ];
      leavers.push({ source, awaited, losesFiles, mayHaveMoved: perhaps.some(({ title }) => !keepers.has(title)) });
    }
    return leavers;
  }

  #isNew({ id }: Synced): boolean {
    return !this.#atStart.some((source) => source.id === id);
  }

  /** First what frees the most slots. */
  #additions(owned: Synced[], leavers: Leaver[]): Addition[] {
    const keepers = keepersAmong(owned);
    const [frees, after] = [new Map<Wanted, number>(), new Map<Wanted, string>()];
    for (const { source, awaited } of leavers) {
      for (const each of awaited) {
        frees.set(each, (frees.get(each) ?? 0) + 1 / awaited.length);
        // Our version is there, and older than one that must go. A run that started after this one wins instead.
        const keeper = keepers.get(each.title);
        const isOutranked = keeper && keeper.rank < source.rank && source.title !== each.title;
        if (isOutranked && !this.#isNew(source)) after.set(each, source.id);
      }
    }
    return this.changes.wanted
      .filter((each) => !this.#tried.has(each.title) && (!keepers.has(each.title) || after.has(each)))
      .sort((a, b) => (frees.get(b) ?? 0) - (frees.get(a) ?? 0))
      .map((each) => ({ ...each, after: after.get(each) }));
  }

  async #add(additions: Addition[], advance: (steps: number) => void): Promise<void> {
    let stop: unknown;
    await pLimit(BATCHES_AT_ONCE).map(batched(additions), async (batch) => {
      if (stop) return;
      for (const { title } of batch) this.#tried.add(title);
      try {
        for (const [title, reason] of await this.remote.add(batch)) this.#failures.set(title, reason);
        advance(batch.length);
      } catch (error) {
        stop = error;
      }
    });
    if (stop) throw stop;
  }

  /** One source can spoil a request for all, so a second try takes them one by one. */
  async #remove(due: Leaver[], advance: (steps: number) => void): Promise<void> {
    const sources = due.map(({ source }) => source);
    const firstTry = sources.filter(({ id }) => !this.#removals.has(id));
    const groups = firstTry.length ? [firstTry] : sources.map((source) => [source]);
    for (const group of groups) {
      for (const { id } of group) this.#removals.set(id, (this.#removals.get(id) ?? 0) + 1);
      for (const [id, reason] of await this.remote.remove(group)) this.#failures.set(id, reason);
      advance(group.length);
    }
  }
}
