import type { Source } from '../../simulator/state.ts';
import { seeded } from '../../support/random.ts';
import { ME, type Rig } from '../../support/rig.ts';
import { sleep } from '../../support/wait.ts';
import { Clone } from './clone.ts';
import type { History } from './history.ts';
import { filesIn, NAME, STATUS } from './mirror.ts';
import { MISHAPS, Mishaps } from './mishaps.ts';
import { Referee } from './referee.ts';
import { judgeRuns } from './reports.ts';
import { Server, Watcher } from './syncers.ts';
import { Work } from './work.ts';

export interface Layout {
  files: number;
  sourceLimit: number;
}

/** Two clones, their servers, a watcher and a person, around one mirror in a notebook with `write` alone. */
export class Round {
  readonly #random: ReturnType<typeof seeded>;
  readonly #work: Work;
  readonly #referee: Referee;
  readonly #servers: [Server, Server];
  readonly #watcher: Watcher;
  readonly #mishaps: Mishaps;

  constructor(
    private readonly rig: Rig,
    private readonly history: History,
    { files, sourceLimit }: Layout,
  ) {
    rig.newProject();
    rig.google.account(ME).sourceLimit = sourceLimit;
    rig.google.processingMs = 100;
    const clones: [Clone, Clone] = [new Clone(rig, 'first'), new Clone(rig, 'second')];
    this.#random = seeded(history.tag);
    this.#work = new Work(clones, files, seeded(`${history.tag} work`), history);
    this.#referee = new Referee(rig.notebook(['write']), clones, history);
    this.#servers = [new Server(rig, this.#referee, clones[0]), new Server(rig, this.#referee, clones[1])];
    this.#watcher = new Watcher(rig, this.#referee, clones[0]);
    this.#mishaps = new Mishaps(rig, this.#referee, this.#servers, this.#watcher);
  }

  /** In each step both servers sync at once. */
  async play(steps: number, stepsSoFar: number): Promise<void> {
    try {
      await this.#servers[0].sync();
      const firstFormat = this.#addLookAlikes();
      this.#renameOne((title) => title.replace(' #', ' (mine) #'));
      for (let step = 0; step < steps; step++) await this.#step(stepsSoFar + step);
      await this.#calmDown();
      await this.#syncHalfDeleted();
      this.#renameOne((title) => `My ${title}`);
      await this.#syncQuietly(firstFormat);
      judgeRuns(this.#referee);
    } finally {
      await this.#watcher.kill();
      await this.rig.closeAgents();
      this.rig.google.clearFaults();
      this.rig.google.log = [];
    }
  }

  async #step(number: number): Promise<void> {
    const random = this.#random;
    this.#watcher.keepRunning();
    this.#work.goOn();
    // Mishaps are dealt in turn, so that even a short run meets each.
    this.#mishaps.arm(MISHAPS[number % MISHAPS.length]!, random.chance(0.7) ? 'an add' : 'a delete');
    if (random.chance(0.3)) this.#mishaps.arm('a source fails', 'an add');
    // The watcher waits for a burst of changes to end, so the servers often wait as long.
    await Promise.all(this.#servers.map((server) => sleep(random.pick([0, 400, 500, 600])).then(() => server.sync())));
    await this.#mishaps.over();
  }

  /** Gives the one that `force` is meant to remove. */
  #addLookAlikes() {
    const { notebook, foreign, mirror } = this.#referee;
    const [path] = this.#servers[0].clone.files.keys();
    const wrongCheck = mirror[0]!.title.replace(/.$/, (digit) => (digit === '0' ? '1' : '0'));
    const titles = [`${NAME}/${path} #abcdef01`, 'Invoice 03/2026 #10045821', wrongCheck];
    const sources = titles.map((title) => this.rig.google.addSource(notebook, title, 'Theirs'));
    for (const source of sources) foreign.set(source, source.title);
    return sources[0]!;
  }

  /** Only while no run is under way: nothing can guard the moment between a run's last look and its delete. */
  #renameOne(rename: (title: string) => string): void {
    const source = this.#random.pick(this.#referee.mirror);
    source.title = rename(source.title);
    this.#referee.foreign.set(source, source.title);
    this.history.tally['renamed by the person']++;
    this.history.log(`the person renames a source to ${source.title}`);
  }

  async #calmDown(): Promise<void> {
    this.#mishaps.disarm();
    await this.#watcher.kill();
    await this.#mishaps.over();
    await sleep(Math.max(0, ...this.#referee.runs.map(({ lastEffect }) => lastEffect - performance.now())));
  }

  /** Gives a CONFLICT with no other run beside it, so that any write at all is its own. */
  async #syncHalfDeleted(): Promise<void> {
    const [, server] = this.#servers;
    const { files } = server.clone;
    server.clone.become(new Map([...files].slice(0, 2)));
    await server.sync();
    server.clone.become(files);
  }

  async #syncQuietly(firstFormat: Source): Promise<void> {
    const { notebook, foreign } = this.#referee;
    const [server] = this.#servers;
    let run = await server.sync();
    if (run.isConflict) {
      this.history.tally['quiet runs forced']++;
      foreign.delete(firstFormat);
      notebook.sources = notebook.sources.filter((source) => source !== firstFormat);
      run = await server.sync(true);
    }
    this.history.tally['quiet runs']++;
    const { mirror } = this.#referee;
    const there = mirror.flatMap(filesIn).map(String);
    const here = [...server.clone.files].map(String);
    const wrong = [
      ...here.filter((file) => !there.includes(file)).map((file) => `${file} is missing`),
      ...there
        .filter((file, index) => !here.includes(file) || there.indexOf(file) < index)
        .map((file) => `${file} is extra`),
      ...mirror.filter(({ status }) => status !== STATUS.ready).map(({ title }) => `${title} is not ready`),
    ];
    if (run.result?.counts?.failed !== 0) wrong.push('the run did not succeed');
    if (wrong.length) this.history.fail('wrong after a quiet run', wrong.join('; '));
  }
}
