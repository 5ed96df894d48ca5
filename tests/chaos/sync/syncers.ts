import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Agent } from '../../support/agent.ts';
import type { Rig } from '../../support/rig.ts';
import type { Clone } from './clone.ts';
import { NAME } from './mirror.ts';
import type { Referee } from './referee.ts';
import { Run } from './runs.ts';

function begin({ runs, history }: Referee, clone: Clone, who: string): Run {
  const run = new Run(clone, who, history);
  runs.push(run);
  return run;
}

/** An agent's server in one clone. After a kill, the next sync starts another. */
export class Server {
  #agent?: Agent;

  constructor(
    private readonly rig: Rig,
    private readonly referee: Referee,
    readonly clone: Clone,
  ) {}

  async sync(force = false): Promise<Run> {
    this.#agent ??= await this.rig.agentOn(this.referee.notebook, ['--wait', '200']);
    const agent = this.#agent;
    const run = begin(this.referee, this.clone, `the server in ${this.clone.name}`);
    this.referee.history.tally.syncs++;
    const result = await agent
      .call('sync_folder', { path: this.clone.name, name: NAME, max_paths: 1000, force })
      .catch((error) => (this.#agent === agent ? Promise.reject(error) : undefined));
    run.finish(result);
    return run;
  }

  kill(): void {
    if (!this.#agent) return;
    process.kill(this.#agent.pid, 'SIGKILL');
    this.#agent = undefined;
    this.referee.history.tally['servers killed']++;
  }
}

/** `sync --watch` in one clone. */
export class Watcher {
  #child?: ChildProcess;

  constructor(
    private readonly rig: Rig,
    private readonly referee: Referee,
    private readonly clone: Clone,
  ) {}

  /** It also ends by itself, when its first run fails. */
  keepRunning(): void {
    if (this.#child) return;
    const next = () => begin(this.referee, this.clone, 'the watcher');
    let run = next();
    const { id } = this.referee.notebook;
    const child = this.rig.spawn(['sync', this.clone.name, '--notebook', id, '--name', NAME, '--watch', '--json']);
    this.#child = child;
    child.stderr.resume();
    let printed = '';
    createInterface(child.stdout).on('line', (line) => {
      printed += line;
      if (!/^(\{.*)?\}$/.test(line)) return;
      run.finish(JSON.parse(printed));
      printed = '';
      run = next();
    });
    child.on('close', () => {
      run.finish();
      this.#child = undefined;
    });
  }

  async kill(): Promise<void> {
    if (!this.#child) return;
    const closed = once(this.#child, 'close');
    this.#child.kill('SIGKILL');
    this.referee.history.tally['watchers killed']++;
    await closed;
  }
}
