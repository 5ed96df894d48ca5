import { Turns } from '../../shared/async.ts';
import { BridgeError } from '../../shared/errors.ts';
import { isInDoubt, isUnresolved, type Write } from './records.ts';
import type { Store } from './store.ts';

/** Leaves this profile's open writes where other profiles find them, and gives theirs. */
export type Swap = (open: Write[]) => Promise<{ isRunning: boolean; writes: Write[] }[]>;

/** Each browser profile has its own journal, and a retry can come through any of them. */
export class Profiles {
  readonly #turns = new Turns();

  constructor(
    private readonly store: Store,
    private readonly swap: Swap,
  ) {}

  /** In turn, so that an older list never replaces a newer one. */
  #exchange(): ReturnType<Swap> {
    return this.#turns.take(['swap'], async () => this.swap(await this.store.open()));
  }

  /** For changes that only narrow the list. If the relay is away, the next swap carries them. */
  tell(): void {
    this.#exchange().catch(() => {});
  }

  /** The writes that another profile knows more about than this one, leaving out those that it is sending now. */
  async news(): Promise<Write[]> {
    const theirs = (await this.#exchange()).flatMap(({ isRunning, writes }) =>
      writes.flatMap((write): Write[] => {
        if (write.state !== 'PREPARED' && write.state !== 'SENT') return [write];
        return isRunning ? [] : [{ ...write, state: 'UNKNOWN' }];
      }),
    );
    const newest = new Map(theirs.sort((a, b) => a.updatedAt - b.updatedAt).map((write) => [write.id, write]));
    const known = new Map((await this.store.writes([...newest.keys()])).map((write) => [write.id, write]));
    return [...newest.values()].filter(({ id, updatedAt }) => {
      const own = known.get(id);
      return !own || (isInDoubt(own) && own.updatedAt < updatedAt);
    });
  }

  /** Each profile tells before it asks, so of two that start the same write at once, at least one stops. */
  async announce(due: Write[]): Promise<void> {
    const rivals = (await this.#exchange()).flatMap(({ isRunning, writes }) =>
      isRunning ? writes.filter((write) => isUnresolved(write) && write.state !== 'UNKNOWN') : [],
    );
    const isDue = ({ place, fingerprint }: Write) =>
      due.some((write) => write.fingerprint === fingerprint && `${write.place}` === `${place}`);
    if (!rivals.some(isDue)) return;
    throw new BridgeError('IN_PROGRESS', 'Another browser profile is making this very write. Call again in a moment.');
  }
}
