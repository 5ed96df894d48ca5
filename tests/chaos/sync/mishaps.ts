import type { Exchange } from '../../simulator/exchange.ts';
import type { Rig } from '../../support/rig.ts';
import { sleep } from '../../support/wait.ts';
import { STATUS } from './mirror.ts';
import type { Referee } from './referee.ts';
import type { Server, Watcher } from './syncers.ts';

const LATE_MS = 300;
const WRITE_CALLS = ['izAoDd', 'tGMBJ', 'b7Wfje'];
const FAULTS = ['a source fails', 'refused', 'lost on the way', 'the reply is lost', 'lands late'] as const;
const KILLS = ['the first server dies', 'the second server dies', 'the watcher dies', 'the browser dies'] as const;
export const MISHAPS = [...FAULTS, ...KILLS];
export type Mishap = (typeof MISHAPS)[number];

/** Takes every write to the referee, and lets the armed mishaps strike in turn. */
export class Mishaps {
  readonly #armed: { mishap: Mishap; call: string }[] = [];
  #aftermath: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly rig: Rig,
    private readonly referee: Referee,
    private readonly servers: [Server, Server],
    private readonly watcher: Watcher,
  ) {
    const always = { times: Number.POSITIVE_INFINITY };
    rig.google.on('rLM1Ne', (exchange) => referee.list(exchange), always);
    for (const call of WRITE_CALLS) rig.google.on(call, (exchange) => this.#serve(exchange), always);
  }

  arm(mishap: Mishap, on: 'an add' | 'a delete'): void {
    this.#armed.push({ mishap, call: on === 'an add' || mishap === 'a source fails' ? 'izAoDd' : 'tGMBJ' });
  }

  disarm(): void {
    this.#armed.length = 0;
  }

  /** The browser is back. */
  over(): Promise<unknown> {
    return this.#aftermath;
  }

  async #serve(exchange: Exchange): Promise<void> {
    const { referee } = this;
    const { history } = referee;
    referee.hear(exchange);
    const index = this.#armed.findIndex(({ call }) => call === exchange.call);
    const mishap = index < 0 ? undefined : this.#armed.splice(index, 1)[0]?.mishap;
    if (mishap) history.log(`at ${exchange.call}: ${mishap}`);
    if (FAULTS.some((fault) => fault === mishap))
      history.tally[mishap === 'a source fails' ? 'failing sources' : 'faults']++;

    if (mishap === 'refused') return exchange.status(14);
    if (mishap === 'lost on the way') return exchange.drop();
    if (mishap === 'lands late') {
      exchange.http(504);
      await sleep(LATE_MS);
      return void (await referee.apply(exchange));
    }
    const { reply, added } = await referee.apply(exchange);
    if (mishap === 'the reply is lost') return exchange.drop();
    if (mishap === 'a source fails') for (const { id } of added) this.#failToProcess(id);
    if (mishap === 'the first server dies') this.servers[0].kill();
    if (mishap === 'the second server dies') this.servers[1].kill();
    if (mishap === 'the watcher dies') await this.watcher.kill();
    if (mishap !== 'the browser dies') return reply();
    history.tally['browsers killed']++;
    this.#aftermath = this.#aftermath.then(() => this.rig.browser.restart());
  }

  /** A copy takes its place, since the simulator is about to mark the original as ready. */
  #failToProcess(id: string): void {
    const { sources } = this.referee.notebook;
    const index = sources.findIndex((source) => source.id === id);
    const doomed = { ...sources[index]!, status: STATUS.processing };
    sources[index] = doomed;
    this.rig.google.later(() => {
      doomed.status = STATUS.failed;
    });
  }
}
