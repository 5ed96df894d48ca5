import type { Failure, Tally } from './tally.ts';

const LINES_SHOWN = 60;

/** What has happened in one notebook, for whoever must explain a failed check. */
export class History {
  readonly #lines: { at: number; text: string }[] = [];

  constructor(
    readonly tag: string,
    readonly tally: Tally,
  ) {}

  log(text: string): void {
    this.#lines.push({ at: performance.now(), text });
  }

  fail(failure: Failure, detail: string, when = performance.now()): void {
    this.tally[failure]++;
    const lines = this.#lines.filter(({ at }) => at <= when).slice(-LINES_SHOWN);
    const story = lines.map(({ at, text }) => `  ${Math.round(at - when)} ms: ${text}`);
    console.error([`${this.tag}: ${failure}: ${detail}`, ...story].join('\n'));
  }
}
