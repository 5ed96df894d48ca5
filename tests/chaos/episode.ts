import { once } from '../../shared/async.ts';
import type { Made, Notebook } from '../simulator/state.ts';
import type { Agent } from '../support/agent.ts';
import { FAULTS } from '../support/faults.ts';
import { seeded } from '../support/random.ts';
import type { Rig } from '../support/rig.ts';
import { idsIn, isFor, type Plan, type Planned } from '../support/write-cases.ts';
import { Person } from './person.ts';
import type { Failure, Tally } from './tally.ts';
import type { Upsets } from './upsets.ts';

const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;

/** What the episodes in one notebook share. */
export interface Stage {
  rig: Rig;
  notebook: Notebook;
  tally: Tally;
  upsets: Upsets;
  hasWriteAlone: boolean;
}

export type Story = (episode: Episode) => Promise<void>;

export const ours = (write: Planned): Made[] => write.copies?.().filter(({ by }) => by) ?? [];

/** One write with all that leads up to it and follows it. It keeps its history, to show when a check fails. */
export class Episode {
  readonly random: ReturnType<typeof seeded>;
  readonly person: Person;
  readonly keys: string[] = [];
  /** Every id that a result named. */
  readonly named = new Set<string>();
  /** Runs when every client has finished, with the rows of list_mutations under this episode's keys. */
  atEnd?: (rows: any[]) => Promise<void> | void;
  /** Lets a request land that is held back until every client has finished. */
  landLast?: () => Promise<unknown>;
  /** Runs after that, and a quarter of an hour later. */
  muchLater?: () => Promise<void>;
  #creator?: Agent;
  readonly #history: string[] = [];
  readonly #startedAt = performance.now();

  constructor(
    readonly stage: Stage,
    private readonly agent: Agent,
    readonly tag: string,
  ) {
    this.random = seeded(tag);
    this.person = new Person(stage.notebook, (step) => this.log(step));
  }

  log(step: string): void {
    this.#history.push(`${Math.round(performance.now() - this.#startedAt)} ms: ${step}`);
  }

  fail(failure: Failure, evidence: unknown): void {
    this.stage.tally[failure]++;
    const grants = this.stage.hasWriteAlone ? 'write alone' : 'every grant';
    const lines = [`${failure} (${this.tag}, ${grants})`, ...this.#history, `found: ${JSON.stringify(evidence)}`];
    console.error(lines.join('\n  '));
  }

  async plan(plan: Plan | undefined): Promise<Planned> {
    return plan!(this.stage.rig, this.stage.notebook, this.tag);
  }

  /** Gives the way to let the write land, if the fault holds it back. It lands once, however often that is called. */
  arm(name: keyof typeof FAULTS, write: Planned): undefined | (() => Promise<unknown>) {
    this.stage.tally.faults++;
    this.log(`armed: ${name}`);
    const { google } = this.stage.rig;
    const land = FAULTS[name](google, write);
    if (!land) return undefined;
    const landOnce = once(() => land().then(() => this.log('what was held back lands')));
    let isHeld = false;
    google.watch(write.call, (exchange) => {
      isHeld ||= isFor(write)(exchange);
    });
    return async () => isHeld && landOnce();
  }

  freshKey(): string {
    return `${this.tag}${this.#history.length}`;
  }

  /** Agents retry under the same key or a fresh one. */
  retryKey(): string {
    return this.random.chance(0.5) ? (this.keys.at(-1) ?? this.tag) : this.freshKey();
  }

  async call(tool: string, args: Record<string, unknown>): Promise<any> {
    this.log(`${tool} ${JSON.stringify(args)}`);
    // A creation moves its session to the new notebook, so it gets a session of its own.
    if (tool === 'create_notebook') this.#creator ??= await this.stage.rig.agent();
    const result = await (tool === 'create_notebook' ? this.#creator! : this.agent).call(tool, args);
    this.#hear(result);
    return result;
  }

  async send({ tool, args }: Pick<Planned, 'tool' | 'args'>, key: string): Promise<any> {
    const result = await this.call(tool, { idempotency_key: key, ...args });
    this.keys.push(result.error?.idempotency_key ?? key);
    return result;
  }

  /** Asks the bridge to check its unknown writes. */
  async listMutations(): Promise<void> {
    this.ownRows((await this.agent.call('list_mutations')).mutations ?? []);
  }

  ownRows(rows: any[]): any[] {
    const own = rows.filter(({ idempotency_key }) => this.keys.includes(idempotency_key));
    this.log('list_mutations');
    this.#hear(own);
    return own;
  }

  /** A second copy of ours is a failure unless a result or a row reported it. */
  countDuplicates(write: Planned, resultsAndRows: any[]): void {
    const reported = new Set(resultsAndRows.flatMap((result) => (write.idsIn ?? idsIn)(result).reported));
    const extra = Math.max(ours(write).length - 1, 0);
    const told = ours(write).filter(({ id }) => reported.has(id)).length;
    this.stage.tally['reported duplicates'] += Math.min(extra, told);
    for (let copy = told; copy < extra; copy++) this.fail('unreported duplicates', ours(write));
  }

  #hear(result: unknown): void {
    const text = JSON.stringify(result);
    this.log(`  gives ${text}`);
    for (const [id] of text.matchAll(UUID)) this.named.add(id);
  }
}
