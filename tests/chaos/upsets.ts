import type { seeded } from '../support/random.ts';
import type { Rig } from '../support/rig.ts';
import { isFor, type Planned } from '../support/write-cases.ts';

/** Faults that hit every write in flight, and not only the one that they were armed for. */
export class Upsets {
  #queue = Promise.resolve();
  #begun = 0;
  #ended = 0;

  constructor(private readonly rig: Rig) {}

  swapAccounts(): void {
    this.rig.google.signIns.get('first')?.accounts.reverse();
  }

  /** Strikes once the write has landed, before its reply. */
  arm(write: Planned, random: ReturnType<typeof seeded>): string {
    const { google, browser } = this.rig;
    const [name, upset] = random.pick(
      Object.entries({
        'the relay is killed': () => browser.killRelay(),
        'the browser restarts': () => browser.restart(),
        'the tokens rotate': () => google.rotate(),
        'the accounts swap places': () => this.swapAccounts(),
      }),
    );
    google.on(
      write.call,
      async (exchange) => {
        const reply = await exchange.apply();
        this.#queue = this.#queue.then(upset);
        await this.#queue.then(reply);
      },
      { when: isFor(write) },
    );
    return name;
  }

  over(): Promise<void> {
    return this.#queue;
  }

  /** Runs a write whose fault reaches the others. */
  async during(task: () => Promise<void>): Promise<void> {
    this.#begun++;
    await task();
    await this.over();
    this.#ended++;
  }

  /** Gives a way to ask whether all has been calm since now. Only then must a call succeed. */
  watch(): () => boolean {
    const ended = this.#ended;
    return () => this.#begun === ended;
  }
}
