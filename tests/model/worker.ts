import { WIRING } from '../../extension/features/index.ts';
import { Journal } from '../../extension/journal/journal.ts';
import type { Place } from '../../extension/journal/kind.ts';
import type { Outcome } from '../../extension/journal/outcome.ts';
import { recover } from '../../extension/journal/store.ts';
import type { NotebookContext } from '../../extension/pipeline/context.ts';
import { BridgeError } from '../../shared/errors.ts';
import type { Google, Link } from './google.ts';
import type { Trouble } from './history.ts';
import { type Disk, memoryStore } from './memory-store.ts';
import { carryOut, type Wish } from './wishes.ts';

export type Answer = { error: BridgeError } | (Outcome['report'] & { id?: string; changed_since?: boolean });

/** One life of the service worker, with the grant `write` alone. Once dead it can neither save nor send. */
export class Worker {
  readonly #journal: Journal;
  #stepsLeft = Number.POSITIVE_INFINITY;

  private constructor(
    disk: Disk,
    private readonly google: Google,
  ) {
    const store = memoryStore(disk, this.#step);
    this.#journal = new Journal(store, WIRING.kinds, async () => []);
  }

  static async start(disk: Disk, google: Google): Promise<Worker> {
    const worker = new Worker(disk, google);
    await recover(worker.#journal.store);
    return worker;
  }

  get isDead(): boolean {
    return this.#stepsLeft < 0;
  }

  readonly #step = () => {
    if (--this.#stepsLeft < 0) throw new BridgeError('BROWSER_UNAVAILABLE', 'The worker died.');
  };

  #place(given: Partial<Link> = {}): Place {
    const link: Link = { faults: [], goodReads: Infinity, beforeRequest: this.#step, afterRequest() {}, ...given };
    return {
      account: 'me',
      notebookId: 'notebook',
      may: { write: true, delete: false },
      google: { read: (call) => this.google.read(call, link) },
      identify: async () => ({ moved: false, newSender: () => this.google.sender(link) }),
    };
  }

  /** Gives nothing if no answer reached the agent. */
  async call(wish: Wish, key: string, trouble: Trouble, afterRequest: () => void): Promise<Answer | undefined> {
    const { faults = [], readsFailFrom: goodReads = Infinity, diesAt = Infinity, isResultLost } = trouble;
    const wanted = wish.to === 'create' ? wish.shape : undefined;
    const place = this.#place({ faults: [...faults], goodReads, wanted, afterRequest });
    let outcome: Outcome | undefined;
    const write: NotebookContext['write'] = async (plan) =>
      (outcome = await this.#journal.run(place, wish.to, key, plan));
    const context = { place, write, view: { locked: { id: place.notebookId } }, receipt: { notes: {} }, progress() {} };

    this.#stepsLeft = diesAt;
    const result = await carryOut(wish, context as unknown as NotebookContext).catch((error: unknown) => {
      if (error instanceof BridgeError) return error;
      throw error;
    });
    if (this.isDead) return undefined;
    this.#stepsLeft = Infinity;
    if (isResultLost) return undefined;
    if (result instanceof BridgeError) return { error: result };
    const { writes = [], report } = outcome ?? {};
    await this.#journal.markReturned(writes.map(({ id }) => id));
    return { ...report, id: writes[0]?.objectId, changed_since: 'changed_since' in result };
  }

  listMutations(): Promise<void> {
    return this.#journal.reconcile(this.#place());
  }

  async releaseAll(): Promise<void> {
    await this.#journal.release(this.#place(), await this.#journal.unknown());
  }
}
