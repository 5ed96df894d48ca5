import { execFile } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { Agent } from '../support/agent.ts';
import { personAt } from '../support/person.ts';
import { ME, REPO, Rig } from '../support/rig.ts';
import { until } from '../support/wait.ts';

const run = promisify(execFile);

async function bareRig(homeName?: string): Promise<Rig> {
  const rig = new Rig(homeName);
  onTestFinished(() => rig.stop());
  await rig.google.start();
  return rig;
}

async function expectAnswer(
  rig: Rig,
  server: { command: string; args: string[] },
  title = 'Field guide',
): Promise<void> {
  const agent = await new Agent().connect(
    new StdioClientTransport({ ...server, cwd: rig.project, env: { HOME: rig.home, PATH: '/nowhere' } }),
  );
  onTestFinished(() => agent.client.close());
  await agent.ok('select_notebook', { title });
  expect((await agent.ok('query_notebook', { question: 'How long does green tea steep?' })).answer).toContain(
    'two minutes',
  );
}

test('a new user runs setup, loads the extension, ticks a notebook and asks; then upgrades', async () => {
  const rig = await bareRig("Zoë's 家 folder");
  const notebook = rig.google.addNotebook(ME, 'Field guide');
  rig.google.addSource(notebook, 'Tea', 'Green tea steeps for two minutes.');
  const profile = join(rig.home, '.config/chromium');
  const browser = await rig.addBrowser('first', [ME], [], profile);
  await rig.cli(['uninstall']);
  mkdirSync(profile, { recursive: true });

  const setup = rig.spawn(['setup', '--client', 'cursor']);
  const [said, exited] = [text(setup.stdout), once(setup, 'exit')];
  expect(`${await once(setup.stderr, 'data')}`).toContain('Waiting for the browser');
  await browser.startInstalled();
  expect([await exited, await said]).toEqual([
    [0, null],
    expect.stringMatching(/Chromium.*Load unpacked.*is connected/s),
  ]);
  const person = await personAt(browser);
  const page = await until('the page', () =>
    person.context.pages().find((page) => page.url().endsWith('notebooks.html')),
  );
  await page.getByRole('checkbox', { name: /Field guide/ }).click();
  await until('the allowlist', () => existsSync(rig.config('allowlist.json')));
  const server = JSON.parse(readFileSync(join(rig.home, '.cursor/mcp.json'), 'utf8')).mcpServers[
    'notebooklm-mcp-bridge'
  ];
  await expectAnswer(rig, server);
  await person.context.browser()?.close();

  const build = (await rig.cli(['--version'])).stdout.trim();
  const next = join(rig.root, 'next');
  cpSync(join(REPO, 'dist'), next, { recursive: true });
  for (const name of readdirSync(next, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\.(c?js|json)$/.test(name),
  ))
    writeFileSync(join(next, name), readFileSync(join(next, name), 'utf8').replaceAll(build, '9.9.9+next'));
  rig.main = join(next, 'host/main.cjs');
  const versions = async () =>
    JSON.parse((await rig.cli(['doctor', '--json'])).stdout).checks.find(({ name }: any) => name === 'versions');
  expect(await versions()).toMatchObject({ ok: false, fix: expect.stringContaining('setup') });
  expect((await rig.cli(['setup', '--wait', '30'])).status).toBe(0);
  expect(await versions()).toMatchObject({ ok: true, detail: '9.9.9+next' });

  // Without --load-extension, and with no debugger, it must come back by itself.
  await browser.stop('SIGTERM');
  await browser.start({ loadExtension: false });
  await expectAnswer(rig, server);
});

const PACKAGES: Record<string, (folder: string) => Promise<string>> = {
  'a tarball': async (folder) => {
    // A copy, since packing builds, and other tests are using the build in the repository.
    for (const name of ['package.json', 'dist', 'docs'])
      cpSync(join(REPO, name), join(folder, 'copy', name), { recursive: true });
    await run('npm', ['pkg', 'delete', 'scripts.prepare'], { cwd: join(folder, 'copy') });
    return join(folder, 'copy');
  },
  'a git URL': async () => `git+file://${REPO}`,
};

test.for(Object.entries(PACKAGES))(
  'installed from %s, it answers after the package is deleted',
  { timeout: 400_000 },
  async ([name, source], { skip }) => {
    skip(name.includes('git') && !existsSync(join(REPO, '.git')), 'This is not a git clone.');
    const rig = await bareRig();
    const folder = join(rig.root, 'package');
    mkdirSync(folder);
    await run('npm', ['pack', await source(folder)], { cwd: folder });
    const tarball = readdirSync(folder).find((name) => name.endsWith('.tgz'))!;
    await run('npm', ['install', '-g', '--prefix', folder, `./${tarball}`], { cwd: folder });
    await run('chmod', ['-R', 'a-w', folder]);
    rig.main = join(folder, 'bin/notebooklm-mcp-bridge');
    const browser = await rig.addBrowser('first', [ME]);
    await run('chmod', ['-R', 'u+w', folder]);
    rmSync(folder, { recursive: true });
    await browser.start();
    rig.notebook();
    await expectAnswer(rig, { command: rig.config('app/notebooklm-mcp-bridge'), args: [] });
  },
);

test('after Node has moved, the launcher finds the one that nvm has', async () => {
  const rig = await bareRig();
  const browser = await rig.addBrowser('first', [ME]);
  const [launcher, moved] = [
    rig.config('app/notebooklm-mcp-bridge'),
    join(rig.home, '.nvm/versions/node/v99/bin/node'),
  ];
  writeFileSync(launcher, readFileSync(launcher, 'utf8').replaceAll(process.execPath, '/gone/node'));
  mkdirSync(dirname(moved), { recursive: true });
  symlinkSync(process.execPath, moved);
  await browser.start();
  rig.notebook();
  await expectAnswer(rig, { command: launcher, args: [] });
});

test('doctor names each broken link', async () => {
  const rig = await bareRig();
  const browser = await (await rig.addBrowser('first', [ME])).start();
  const setup = () => rig.cli(['setup', '--json', '--client', 'cursor']);
  const failing = async () => {
    const { stdout, status } = await rig.cli(['doctor', '--json']);
    const { ok, checks } = JSON.parse(stdout);
    const failed = checks.filter((check: any) => !check.ok);
    expect([ok, status, failed.every(({ fix }: any) => fix)]).toEqual([!failed.length, failed.length ? 1 : 0, true]);
    return failed.map(({ name }: any) => name);
  };
  rig.notebook();
  expect(await failing()).toEqual([]);
  const breakages: [string, () => unknown][] = [
    ['launcher', () => chmodSync(rig.config('app/notebooklm-mcp-bridge'), 0o600)],
    ['launcher', () => rmSync(rig.config('app/host/main.cjs'))],
    ['host manifest', () => rmSync(join(browser.options.userDataDir, 'NativeMessagingHosts'), { recursive: true })],
    ['sign-in', () => rig.google.signIn('first', [])],
    ['allowlist', () => rig.write(rig.config('allowlist.json'), '{')],
    [
      'client configs',
      () =>
        rig.write(join(rig.home, '.cursor/mcp.json'), '{"mcpServers":{"notebooklm-mcp-bridge":{"command":"/gone"}}}'),
    ],
  ];
  for (const [link, damage] of breakages) {
    damage();
    expect(await failing()).toEqual([link]);
    await setup();
    rig.google.signIn('first', [ME]);
    rig.notebook();
  }
  expect(await failing()).toEqual([]);
  await browser.stop();
  expect(await failing()).toEqual(['extension', 'sign-in']);
  expect((await rig.cli(['doctor'])).stdout).toMatch(/^FAIL +extension.*^skip +sign-in/ms);
});

test('setup never claims an install that it did not make, and stops waiting with the causes', async () => {
  const rig = await bareRig();
  mkdirSync(join(rig.home, 'snap/chromium'), { recursive: true });
  const none = await rig.cli(['setup'], { PATH: '/nowhere', WSL_DISTRO_NAME: 'Debian' });
  expect([none.status, none.stderr, existsSync(rig.config())]).toEqual([
    3,
    expect.stringMatching(/nothing was installed.*Snap.*WSL/),
    false,
  ]);
  mkdirSync(join(rig.home, '.config/BraveSoftware/Brave-Browser'), { recursive: true });
  expect(await rig.cli(['setup', '--wait', '1'], { PATH: '/nowhere' })).toMatchObject({
    status: 3,
    stdout: expect.stringContaining('Registered the host for Brave.'),
    stderr: expect.stringMatching(/policy.*fork.*--user-data-dir/s),
  });
});

test("setup keeps the server's own flags of an entry that ran through npx", async () => {
  const rig = await bareRig();
  const entry = {
    command: 'npx',
    args: ['-y', '--package', 'x', 'notebooklm-mcp-bridge', '--tools', 'core'],
    env: { A: 'b' },
  };
  const path = rig.write(
    join(rig.home, '.cursor/mcp.json'),
    JSON.stringify({ mcpServers: { 'notebooklm-mcp-bridge': entry } }),
  );
  await rig.cli(['setup', '--json', '--client', 'cursor', '--user-data-dir', rig.project]);
  expect(JSON.parse(readFileSync(path, 'utf8')).mcpServers['notebooklm-mcp-bridge']).toMatchObject({
    args: ['--tools', 'core'],
    env: { A: 'b' },
  });
});

test('uninstall takes back exactly what setup wrote, and a config that cannot be parsed is left alone', async () => {
  const rig = await bareRig();
  const files = {
    '.config/google-chrome/Local State': '{}',
    '.claude.json': '{"history":[1],"mcpServers":{"other":{"command":"x"}}}',
    '.config/Code/User/mcp.json': '{\n\t// Mine\n\t"servers": {\n\t\t"other": {"command":"x"} // keep\n\t}\n}\n',
    '.codex/config.toml': '# Mine\nmodel = "o"  # why\n\n[mcp_servers.other]\ncommand = "x"\n',
    '.config/Claude/claude_desktop_config.json': '{"mcpServers": ',
    '.config/notebooklm-mcp-bridge/allowlist.json': '{}',
  };
  for (const [name, content] of Object.entries(files)) rig.write(join(rig.home, name), content);
  const everything = () => readdirSync(rig.home, { recursive: true, encoding: 'utf8' }).sort();
  const read = (name: string) => readFileSync(join(rig.home, name), 'utf8');
  const before = everything();
  const clients = ['claude-code', 'claude-desktop', 'cursor', 'vscode', 'codex'].flatMap((id) => ['--client', id]);
  for (let run = 0; run < 2; run++) {
    const { status, stdout } = await rig.cli(['setup', '--json', ...clients, '--root', '.']);
    expect([
      status,
      JSON.parse(stdout)
        .clients.filter(({ problem }: any) => problem)
        .map(({ name }: any) => name),
    ]).toEqual([2, ['Claude Desktop']]);
  }
  expect(read('.codex/config.toml')).toMatch(
    /^# Mine\nmodel = "o" {2}# why\n.*\[mcp_servers.notebooklm-mcp-bridge\]\ncommand = /s,
  );
  expect(JSON.parse(read('.claude.json')).mcpServers['notebooklm-mcp-bridge'].args).toEqual(['--root', rig.project]);
  rig.write(rig.config('http-token'), 'token');
  expect((await rig.cli(['uninstall'])).status).toBe(0);
  expect(everything()).toEqual(before);
  for (const [name, content] of Object.entries(files)) expect(read(name)).toBe(content);
});
