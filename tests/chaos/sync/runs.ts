import type { Clone } from './clone.ts';
import type { History } from './history.ts';

/** What a run has asked for can reach Google this long after it was cut off. */
export const LINGERS_MS = 1500;

/** One sync, as seen from outside. A watcher's run counts from the end of the one before. */
export class Run {
  readonly start = performance.now();
  end = Number.POSITIVE_INFINITY;
  /** Stays undefined when its process is killed. */
  result: any;

  constructor(
    readonly clone: Clone,
    readonly who: string,
    private readonly history: History,
  ) {
    history.log(`${who} starts`);
  }

  finish(result?: any): void {
    const { error, added, updated, removed, reasons, sources } = result ?? {};
    const said = JSON.stringify(error ?? { added, updated, removed, reasons, sources });
    this.history.log(`${this.who} ends: ${result ? said.slice(0, 600) : 'no result'}`);
    this.result = result;
    this.end = performance.now();
  }

  get isConflict(): boolean {
    return this.result?.error?.code === 'CONFLICT';
  }

  get lastEffect(): number {
    return this.end + (this.result?.counts || this.isConflict ? 0 : LINGERS_MS);
  }

  /** The states of its folder that it can have read. */
  get views() {
    return this.clone.heldBetween(this.start, this.end);
  }
}
