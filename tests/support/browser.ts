import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { findChromium } from '../../scripts/find-chromium.mjs';
import { HOSTS, type Simulator } from '../simulator/server.ts';
import { sleep, until } from './wait.ts';

export interface BrowserOptions {
  name: string;
  home: string;
  userDataDir: string;
  extension: { extension_dir: string; extension_id: string };
  google: Simulator;
  flags?: string[];
}

const SWITCHED_OFF_BY_USER = 1;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A real Chromium that can reach only the simulator. No debugger is attached, since one would keep the worker alive. */
export class TestBrowser {
  #process?: ChildProcess;
  /** The X display for its windows and toolbar. Without one it is headless. */
  display?: string;

  constructor(readonly options: BrowserOptions) {}

  get pid(): number {
    return this.#process?.pid ?? -1;
  }

  async start({ loadExtension = true, waitForRelay = true } = {}): Promise<this> {
    const isFirst = loadExtension && !this.#process;
    const { home, userDataDir, extension, google, flags = [] } = this.options;
    const executable = findChromium();
    if (!executable) throw new Error('No Chromium found. Run "npm test", which installs one, or set CHROMIUM.');
    rmSync(join(userDataDir, 'DevToolsActivePort'), { force: true });
    const args = [
      this.display ? '--ozone-platform=x11' : '--headless',
      ...['--no-first-run', '--disable-gpu', '--disable-quic', '--no-proxy-server', '--disable-sync'],
      ...[
        '--disable-background-networking',
        '--disable-component-update',
        '--password-store=basic',
        '--use-mock-keychain',
      ],
      '--remote-debugging-port=0',
      `--user-data-dir=${userDataDir}`,
      `--host-resolver-rules=${HOSTS.map((host) => `MAP ${host} 127.0.0.1:${google.port}`)},MAP * ~NOTFOUND`,
      `--ignore-certificate-errors-spki-list=${google.keyDigest}`,
      ...(loadExtension ? [`--load-extension=${extension.extension_dir}`] : []),
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ...flags,
      'about:blank',
    ];
    this.#process = spawn(executable, args, {
      env: { HOME: home, PATH: '/usr/bin:/bin', LANG: 'C.UTF-8', DISPLAY: this.display },
      stdio: 'ignore',
      detached: true,
    });
    process.on('exit', this.#killGroup);
    await this.#signIn();
    if (waitForRelay) await until('the relay', () => this.relay());
    if (isFirst) await this.#closeWelcome();
    return this;
  }

  /** The notebooks page opens by itself on first install. Its requests must be over before a test counts any. */
  async #closeWelcome(): Promise<void> {
    const find = async () => (await this.targets()).find(({ url }) => url.endsWith('notebooks.html'));
    // Like any navigation made while the browser starts, it is sometimes dropped.
    const page = await until('the notebooks page', find, 5000).catch(() => undefined);
    if (page) await fetch(`${await this.debuggerUrl()}/json/close/${page.id}`);
    const { google } = this.options;
    for (let seen = -1; seen !== google.log.length; await sleep(400)) seen = google.log.length;
    await until(
      'the sign-in tab to close',
      async () => !(await this.targets()).some(({ url }) => url.startsWith('https://notebook')),
    );
  }

  async open(url: string): Promise<string> {
    const tab = await fetch(`${await this.debuggerUrl()}/json/new?${encodeURIComponent(url)}`, { method: 'PUT' });
    return (await tab.json()).id;
  }

  /** A navigation made while the browser starts is sometimes dropped, so it is made until the cookie comes back. */
  async #signIn(): Promise<void> {
    const { google, name } = this.options;
    const before = google.requests('signed-in').length;
    const visit = async () => {
      await this.open(`https://accounts.google.com/simulated-sign-in?profile=${name}`);
      return until('the cookie', () => google.requests('signed-in').length > before, 4000).catch(() => false);
    };
    await until('the sign-in', visit, 60_000);
  }

  /** The announcement of this browser's running relay. */
  relay(): { relayPid: number; socket: string; secret: string } | undefined {
    const folder = join(this.options.home, '.config/notebooklm-mcp-bridge/relays');
    const name = existsSync(folder) && readdirSync(folder).find((name) => name.endsWith(`.${this.pid}.json`));
    try {
      const announcement = name && JSON.parse(readFileSync(join(folder, name), 'utf8'));
      return announcement && isAlive(announcement.relayPid) ? announcement : undefined;
    } catch {
      return undefined;
    }
  }

  async killRelay(): Promise<void> {
    const { relayPid } = await until('the relay', () => this.relay());
    process.kill(relayPid, 'SIGKILL');
    await until('the relay to end', () => !isAlive(relayPid));
  }

  async debuggerUrl(): Promise<string> {
    const file = join(this.options.userDataDir, 'DevToolsActivePort');
    return `http://127.0.0.1:${await until('the debugging port', () => existsSync(file) && readFileSync(file, 'utf8').split('\n')[0])}`;
  }

  async targets(): Promise<{ id: string; type: string; url: string }[]> {
    return (await fetch(`${await this.debuggerUrl()}/json/list`)).json();
  }

  /**
   * Stores what "Developer mode" and "Load unpacked" store, since their file dialog cannot be driven. The extension is
   * switched on once the browser is up, as a person's is: Chromium can drop a tab that is opened while it starts.
   */
  async startInstalled(): Promise<this> {
    const { userDataDir, extension } = this.options;
    const settings = {
      [extension.extension_id]: {
        location: 4,
        path: extension.extension_dir,
        creation_flags: 38,
        disable_reasons: [SWITCHED_OFF_BY_USER],
      },
    };
    mkdirSync(join(userDataDir, 'Default'), { recursive: true });
    writeFileSync(
      join(userDataDir, 'Default/Preferences'),
      JSON.stringify({ extensions: { ui: { developer_mode: true }, settings } }),
    );
    await this.start({ loadExtension: false, waitForRelay: false });
    const connection = await chromium.connectOverCDP(await this.debuggerUrl());
    const page = await connection.contexts()[0]!.newPage();
    await page.goto('chrome://extensions');
    const id = JSON.stringify(extension.extension_id);
    const wasOn = await page.evaluate(`chrome.management.get(${id}).then(({ enabled }) => enabled)`);
    if (wasOn) throw new Error('The extension started with the browser, although it was stored as switched off.');
    await page.evaluate(`chrome.management.setEnabled(${id}, true)`);
    await until('the relay', () => this.relay());
    await connection.close();
    return this;
  }

  /** Attaches a debugger, which keeps the worker alive until `close`. */
  async attach() {
    const connection = await chromium.connectOverCDP(await this.debuggerUrl());
    const context = connection.contexts()[0]!;
    const worker = await until('the worker', () =>
      context.serviceWorkers().find((each) => each.url().includes(this.options.extension.extension_id)),
    );
    return { context, worker, close: () => connection.close() };
  }

  async killWorker(): Promise<void> {
    const { relayPid } = await until('the relay', () => this.relay());
    const isOurs = ({ type, url }: { type: string; url: string }) =>
      type === 'service_worker' && url.includes(this.options.extension.extension_id);
    const worker = await until('the worker', async () => (await this.targets()).find(isOurs));
    await fetch(`${await this.debuggerUrl()}/json/close/${worker.id}`);
    await until('the relay to end', () => !isAlive(relayPid));
  }

  async stop(signal: 'SIGTERM' | 'SIGKILL' = 'SIGKILL'): Promise<void> {
    const child = this.#process;
    if (!child || child.exitCode !== null || child.signalCode) return;
    const exited = once(child, 'exit');
    if (signal === 'SIGTERM') child.kill();
    else this.#killGroup();
    await exited;
    this.#killGroup();
    process.off('exit', this.#killGroup);
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  readonly #killGroup = () => {
    try {
      if (this.#process?.pid) process.kill(-this.#process.pid, 'SIGKILL');
    } catch {
      // Nothing of it is left.
    }
  };
}
