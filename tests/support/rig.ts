import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { Simulator } from '../simulator/server.ts';
import type { Notebook } from '../simulator/state.ts';
import { Agent } from './agent.ts';
import { TestBrowser } from './browser.ts';

export const REPO = fileURLToPath(new URL('../..', import.meta.url));
const MAIN = join(REPO, 'dist/host/main.cjs');
export const ME = 'me@example.com';
export const WORK = 'work@example.org';
export const ALL_GRANTS = ['write', 'delete', 'web', 'drive', 'chat'];

/** The built product in a home folder of its own, with a simulated Google. */
export class Rig {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'nlm-')));
  readonly google = new Simulator();
  readonly browsers: TestBrowser[] = [];
  readonly home: string;
  project = '';
  main = MAIN;
  /** What runs `main` for a command. */
  command = [process.execPath];
  #agents: Agent[] = [];
  #servers: ChildProcess[] = [];

  constructor(homeName = 'home') {
    this.home = join(this.root, homeName);
    this.newProject();
  }

  static async start(homeName?: string): Promise<Rig> {
    const rig = new Rig(homeName);
    await rig.google.start();
    await (await rig.addBrowser('first', [ME])).start();
    return rig;
  }

  get browser(): TestBrowser {
    return this.browsers[0] as TestBrowser;
  }

  config(...parts: string[]): string {
    return join(this.home, '.config/notebooklm-mcp-bridge', ...parts);
  }

  newProject(): string {
    mkdirSync(this.home, { recursive: true });
    this.project = join(mkdtempSync(join(this.home, 'p-')), 'project');
    mkdirSync(this.project);
    return this.project;
  }

  write(path: string, content: string | Uint8Array): string {
    const full = path.startsWith('/') ? path : join(this.project, path);
    mkdirSync(dirname(full), { recursive: true });
    writeFileSync(full, content);
    return full;
  }

  allow(notebooks: unknown[], accounts?: Record<string, string>): void {
    this.write(this.config('allowlist.json'), JSON.stringify({ accounts, notebooks }));
  }

  /** A notebook with one source, which is now the only allowed one. */
  notebook(allow: string[] = [], title = 'Field guide'): Notebook {
    const notebook = this.google.addNotebook(ME, title);
    this.google.addSource(notebook, 'Tea', 'Tea is brewed from leaves.\nGreen tea steeps for two minutes.');
    this.allow([{ id: notebook.id, account: ME, allow }]);
    return notebook;
  }

  async addBrowser(
    name: string,
    accounts: (string | null)[],
    flags?: string[],
    userDataDir = join(this.root, `browser-${name}`),
  ): Promise<TestBrowser> {
    const setup = await this.cli(['setup', '--user-data-dir', userDataDir, '--json']);
    if (setup.status !== 0) throw new Error(`setup failed: ${setup.stdout}${setup.stderr}`);
    this.google.signIn(name, accounts);
    const browser = new TestBrowser({
      name,
      home: this.home,
      userDataDir,
      extension: JSON.parse(setup.stdout),
      google: this.google,
      flags,
    });
    this.browsers.push(browser);
    return browser;
  }

  spawn(args: string[], env: Record<string, string> = {}) {
    return spawn(this.command[0]!, [...this.command.slice(1), this.main, ...args], {
      cwd: this.project,
      env: { HOME: this.home, PATH: '/usr/bin:/bin', ...env },
    });
  }

  async cli(args: string[], env?: Record<string, string>) {
    const child = this.spawn(args, env);
    child.stdin.end();
    const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
    return { stdout, stderr, status };
  }

  async agent(
    args: string[] = [],
    options: { cwd?: string; env?: Record<string, string>; client?: Client } = {},
  ): Promise<Agent> {
    const transport = new StdioClientTransport({
      command: process.execPath,
      args: [this.main, ...args],
      cwd: options.cwd ?? this.project,
      env: { HOME: this.home, ...options.env },
      stderr: 'pipe',
      maxBufferSize: 2 ** 27,
    });
    const agent = new Agent(options.client);
    transport.stderr?.on('data', (chunk) => agent.heard.push(`${chunk}`));
    this.#agents.push(await agent.connect(transport));
    agent.pid = transport.pid ?? -1;
    return agent;
  }

  /** Starts a server on a free port. */
  async http(args: string[] = [], env?: Record<string, string>) {
    const child = this.spawn(['--transport', 'http', '--port', '0', ...args], env);
    this.#servers.push(child);
    const said = `${await once(child.stderr, 'data')}`;
    const url = /http:\S+\/mcp/.exec(said)?.[0];
    if (!url) throw new Error(said);
    const token =
      env?.NOTEBOOKLM_HTTP_TOKEN ??
      (args.includes('--no-auth') ? '' : readFileSync(this.config('http-token'), 'utf8').trim());
    const headers = { authorization: `Bearer ${token}` };
    const agent = async () => {
      const agent = await new Agent().connect(
        new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }),
      );
      this.#agents.push(Object.assign(agent, { pid: child.pid }));
      return agent;
    };
    return { url, token, headers, agent, child };
  }

  agentOn(notebook: { id: string }, args: string[] = []): Promise<Agent> {
    return this.agent(['--notebook', notebook.id, ...args]);
  }

  async closeAgents(): Promise<void> {
    await Promise.all(this.#agents.splice(0).map(({ client }) => client.close()));
    for (const server of this.#servers.splice(0)) server.kill();
  }

  async stop(): Promise<void> {
    await this.closeAgents();
    await Promise.all(this.browsers.map((browser) => browser.stop()));
    this.google.stop();
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}
