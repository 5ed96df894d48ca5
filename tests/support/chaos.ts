import { once } from '../../shared/async.ts';
import type { Made, Notebook } from '../simulator/state.ts';
import type { Agent } from './agent.ts';
import { FAULTS } from './faults.ts';
import { seeded } from './random.ts';
import { ALL_GRANTS, ME, type Rig, WORK } from './rig.ts';
import { UNLISTED_WRITES, whileApproving } from './unlisted-writes.ts';
import { idsIn, isFor, type Planned, WRITE_CASES } from './write-cases.ts';

const CLIENTS = 3;
const WRITES_PER_NOTEBOOK = 100;

export const MUST_BE_ZERO = [
  'unreported duplicates',
  'confirmed but absent',
  'refused but present',
  "other people's content lost",
  'in the wrong account',
  'landed but not confirmed',
] as const;
const ALSO_COUNTED = [
  'writes',
  'faults',
  'imitated',
  'confirmed',
  'refused',
  'left unknown',
  'reported duplicates',
] as const;
export type Tally = Record<(typeof MUST_BE_ZERO | typeof ALSO_COUNTED)[number], number>;

interface Attempted {
  write: Planned;
  keys: string[];
  results: any[];
}

const ours = (write: Planned) => write.copies?.().filter(({ by }) => by) ?? [];
const oursLanded = (write: Planned) => write.hasLanded() && (!write.copies || ours(write).length > 0);

/** Three clients and a second person in one notebook. */
class Round {
  readonly #records: Attempted[] = [];
  readonly #theirs = new Map<Made, string>();
  readonly #late: (() => Promise<unknown>)[] = [];
  #killing = Promise.resolve();

  constructor(
    private readonly rig: Rig,
    private readonly notebook: Notebook,
    private readonly tally: Tally,
  ) {}

  #keep(thing: Made): void {
    this.#theirs.set(thing, JSON.stringify(thing));
  }

  swapAccounts(): void {
    this.rig.google.signIns.get('first')?.accounts.reverse();
  }

  #armFault(write: Planned, random: ReturnType<typeof seeded>): undefined | (() => Promise<unknown>) {
    const { google, browser } = this.rig;
    const upsets = [
      () => browser.killRelay(),
      () => browser.restart(),
      () => google.rotate(),
      () => this.swapAccounts(),
    ];
    this.tally.faults++;
    if (random.chance(0.88)) {
      const fitting = Object.entries(FAULTS).filter(([name]) => write.call === 'o4cbdc' || !name.includes('upload'));
      return random.pick(fitting)[1](google, write);
    }
    const upset = random.pick(upsets);
    google.on(
      write.call,
      async (exchange) => {
        const reply = await exchange.apply();
        this.#killing = this.#killing.then(upset);
        await this.#killing.then(reply);
      },
      { when: isFor(write) },
    );
    return undefined;
  }

  async write(agent: Agent, tag: string): Promise<void> {
    const { rig, notebook, tally } = this;
    const random = seeded(tag);
    const write = await random.pick(Object.values({ ...WRITE_CASES, ...UNLISTED_WRITES }))(rig, notebook, tag);
    const record: Attempted = { write, keys: [], results: [] };
    this.#records.push(record);
    tally.writes++;
    if (write.imitate && random.chance(0.1)) {
      tally.imitated++;
      const imitate = once(() => this.#keep(write.imitate!()));
      // Just before ours lands, or before we have looked.
      if (random.chance(0.7)) rig.google.watch(write.call, (exchange) => isFor(write)(exchange) && imitate());
      else imitate();
    }

    if (random.chance(0.2)) this.#keep(rig.google.addNote(notebook, `Theirs ${tag}`, 'Their own words'));
    const land = random.chance(0.2) ? this.#armFault(write, random) : undefined;
    const landsBeforeRetry = random.chance(0.5);
    if (land && !landsBeforeRetry) this.#late.push(land);

    for (let tries = 0, key = tag; tries < 3; tries++, key = random.chance(0.5) ? key : `${tag}${tries}`) {
      const result = await agent.call(write.tool, { idempotency_key: key, ...write.args });
      record.keys.push(key);
      record.results.push(result);
      if (!result.ok && result.error.code !== 'MUTATION_UNKNOWN' && tries === 0 && oursLanded(write))
        tally['refused but present']++;
      if (land && landsBeforeRetry && tries === 0) await land();
      // Agents also retry after a success that they did not see, and sometimes give up.
      if (random.chance(result.ok ? 0.95 : 0.15)) break;
    }
  }

  async judge(agent: Agent): Promise<void> {
    const { notebook, tally } = this;
    await this.#killing;
    for (const land of this.#late) await land();
    const rows = (await agent.pages('list_mutations')).flatMap(({ mutations }) => mutations);
    for (const { write, keys, results } of this.#records) {
      if (write.idsIn && oursLanded(write))
        results.push(await agent.call(write.tool, { idempotency_key: keys.at(-1), ...write.args }));
      const own = rows.filter(({ idempotency_key }) => keys.includes(idempotency_key));
      const successes = results.filter(({ ok, counts }) => ok && !counts?.failed).map(write.idsIn ?? idsIn);
      const named = new Set([...successes.flatMap(({ made }) => made), ...own.flatMap(({ ids }) => ids ?? [])]);
      const reported = new Set([...results, ...own].flatMap((result) => (write.idsIn ?? idsIn)(result).reported));
      const isConfirmed = successes.length > 0 || own.some(({ state }) => state === 'CONFIRMED');
      const isUnknown =
        own.some(({ state }) => state === 'UNKNOWN') ||
        (write.idsIn && results.at(-1).error?.code === 'MUTATION_UNKNOWN');
      const present = new Set(write.copies?.().map(({ id }) => id));
      const extra = Math.max(ours(write).length - 1, 0);
      const told = ours(write).filter(({ id }) => reported.has(id)).length;
      tally['reported duplicates'] += Math.min(extra, told);
      tally['unreported duplicates'] += Math.max(extra - told, 0);
      tally[isConfirmed ? 'confirmed' : isUnknown ? 'left unknown' : 'refused']++;
      if (isConfirmed && (!write.hasLanded() || (write.copies && [...named].some((id) => !present.has(id)))))
        tally['confirmed but absent']++;
      if (!isConfirmed && oursLanded(write)) tally[isUnknown ? 'landed but not confirmed' : 'refused but present']++;
    }
    const all = new Set(Object.values(notebook).flat());
    for (const [thing, asMade] of this.#theirs)
      if (!all.has(thing) || JSON.stringify(thing) !== asMade) tally["other people's content lost"]++;
    const calls = new Set(this.#records.map(({ write }) => write.call));
    tally['in the wrong account'] += this.rig.google.log.filter(
      ({ call, account }) => calls.has(call) && account !== ME,
    ).length;
  }
}

/** The seed fixes each write, its fault and its retries. How the clients interleave is up to the machine. */
export async function chaos(rig: Rig, writes: number, seed: string, onRound?: (tally: Tally) => void): Promise<Tally> {
  const tally = Object.fromEntries([...ALSO_COUNTED, ...MUST_BE_ZERO].map((name) => [name, 0])) as Tally;
  rig.google.signIn('first', [ME, WORK]);
  for (let next = 0; next < writes; onRound?.(tally)) {
    const notebook = rig.notebook(ALL_GRANTS);
    notebook.members.push(WORK);
    const round = new Round(rig, notebook, tally);
    round.swapAccounts();
    const end = Math.min(next + WRITES_PER_NOTEBOOK, writes);
    const agents = await Promise.all(Array.from({ length: CLIENTS }, () => rig.agentOn(notebook)));
    await whileApproving(rig.browser, async () => {
      await Promise.all(
        agents.map(async (agent) => {
          while (next < end) await round.write(agent, `w${seed}x${next++}x`);
        }),
      );
      await round.judge(agents[0]!);
    });
    await rig.closeAgents();
    rig.google.clearFaults();
    rig.google.log = [];
  }
  return tally;
}
