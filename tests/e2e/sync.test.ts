import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  chmodSync,
  cpSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { FAULTS } from '../support/faults.ts';
import { ME, REPO } from '../support/rig.ts';
import { many, syncStarter } from '../support/syncer.ts';
import { useRig } from '../support/use-rig.ts';
import { sleep, until } from '../support/wait.ts';

const rig = useRig();
const { google } = rig;
const writesSent = () => google.log.filter(({ call }) => /izAoDd|tGMBJ|o4cbdc|b7Wfje/.test(call)).length;

const start = syncStarter(rig);

test('the notebook comes to mirror the folder, and other sources stay', async () => {
  const { notebook, sync, titles } = await start({
    'docs/a.md': 'One',
    'docs/sub/b.rs': 'Two',
    'docs/c.pdf': '%PDF',
    'docs/d.txt': 'Four',
  });
  expect([(await sync('docs', { dry_run: true })).added.length, writesSent()]).toEqual([4, 0]);
  await sync();
  expect(titles()).toEqual([
    'Tea',
    'project/docs/a.md',
    'project/docs/c.pdf',
    'project/docs/d.txt',
    'project/docs/sub/b.rs',
  ]);

  rig.write('docs/a.md', 'One, edited');
  rig.write('docs/sub/b.rs', '\ufeffTwo');
  rmSync(join(rig.project, 'docs/d.txt'));
  notebook.sources = notebook.sources.filter(({ title }) => !title.includes('c.pdf'));
  let atRemoval: string[] = [];
  google.watch('tGMBJ', () => {
    atRemoval = titles();
  });
  expect(await sync()).toMatchObject({
    added: ['c.pdf'],
    updated: ['a.md'],
    removed: ['d.txt'],
    counts: { unchanged: 1 },
    failed: [],
    sources: { total: 3 },
  });
  expect([atRemoval.filter((title) => title.endsWith('a.md')).length, titles().length]).toEqual([2, 4]);
});

test('ignored files are left out, and the unfit are named with the reason', async () => {
  const key = `-----BEGIN PRIVATE KEY-----\n${'A'.repeat(64)}`;
  const { sync, titles } = await start({
    '.gitignore': '\ufeff*.log\r\n/docs/private/ \r\n',
    'docs/keep/.gitignore': '!wanted.log\ndraft.md',
    ...Object.fromEntries(
      ['a.log', 'private/x.md', 'keep/wanted.log', 'keep/draft.md', 'draft.md', '.env', 'id_rsa', 'logo.png'].map(
        (name) => [`docs/${name}`, 'Text'],
      ),
    ),
    'docs/empty.md': ' \n',
    'docs/app.bin': new Uint8Array([1, 0, 2]),
    'docs/wordy.txt': 'a '.repeat(500_001),
    'docs/notes.txt': key,
  });
  truncateSync(rig.write('docs/huge.pdf', 'x'), 201 * 2 ** 20);
  symlinkSync(rig.write(join(rig.root, 'outside.txt'), 'Secret'), join(rig.project, 'docs/link.txt'));
  const { reasons, skipped } = await sync();
  expect(titles()).toEqual(['Tea', 'project/docs/draft.md', 'project/docs/keep/wanted.log']);
  const why = {
    '.env': 'dotfile',
    'keep/.gitignore': 'dotfile',
    id_rsa: 'key file',
    'logo.png': 'binary',
    'empty.md': 'empty',
    'app.bin': 'binary',
    'wordy.txt': 'limit',
    'huge.pdf': 'limit',
    'notes.txt': 'private key',
    'link.txt': 'not allowed',
  };
  expect(skipped.sort()).toEqual(Object.keys(why).sort());
  for (const [path, reason] of Object.entries(why)) expect(reasons[path]).toContain(reason);
});

test('a folder that is missing or suddenly empty removes nothing', async () => {
  const { notebook, sync } = await start({ 'docs/a.md': 'One' });
  await sync();
  rmSync(join(rig.project, 'docs'), { recursive: true });
  expect((await sync()).error.code).toBe('NOT_FOUND');
  mkdirSync(join(rig.project, 'docs'));
  expect([(await sync()).error.message, notebook.sources.length]).toEqual([expect.stringContaining('left alone'), 2]);
});

test.each([7, 140])('of %i files, what was synced from an unreadable folder or file stays', async (count) => {
  const { notebook } = await start(many(count));
  // Root can read anything, unless it gives up that power.
  const { command } = rig;
  if (process.getuid?.() === 0) rig.command = ['setpriv', '--bounding-set=-dac_override,-dac_read_search', ...command];
  onTestFinished(() => void Object.assign(rig, { command }));
  const sync = async () => JSON.parse((await rig.cli(['sync', 'docs', '--notebook', notebook.id, '--json'])).stdout);
  await sync();
  const before = [...notebook.sources];
  const locked = ['docs/part1', 'docs/part2/file2.ts', 'docs'].map((name) => join(rig.project, name));
  onTestFinished(() => {
    for (const path of locked.toReversed()) chmodSync(path, 0o700);
  });
  for (const path of locked.slice(0, 2)) chmodSync(path, 0);
  const result = await sync();
  expect([result.failed, result.removed]).toEqual([expect.arrayContaining(['part1/', 'part2/file2.ts']), []]);
  chmodSync(locked[2]!, 0);
  expect([(await sync()).error.message, notebook.sources]).toEqual([expect.stringContaining('EACCES'), before]);
});

test('folders side by side, nested or of one name leave each other alone', async () => {
  const { notebook } = await start({
    ...many(80),
    ...many(80, 'docs2'),
    'docs/.gitignore': 'built/',
    'docs/built/x.md': 'X',
  });
  const roots = ['a', 'b'].map((parent) =>
    join(rig.write(join(rig.project, '..', parent, 'docs/README.md'), parent), '..'),
  );
  const agent = await rig.agentOn(
    notebook,
    roots.flatMap((root) => ['--root', root]),
  );
  const folders = ['docs/built', 'docs', 'docs2', ...roots];
  for (const path of folders) expect((await agent.ok('sync_folder', { path })).sources.removed).toBe(0);
  const before = writesSent();
  for (const path of folders) expect((await agent.ok('sync_folder', { path })).counts.unchanged).toBeGreaterThan(0);
  expect(writesSent()).toBe(before);
});

test.each(Object.keys(FAULTS))('after an add is %s, each file ends up there once', async (fault) => {
  const { sync, titles } = await start({ 'docs/a.md': 'One', 'docs/b.pdf': '%PDF'.repeat(50_000) });
  const lands = ['izAoDd', 'o4cbdc'].map((call) => (FAULTS as any)[fault](google, { call, mark: 'docs' }));
  for (let run = 0; run < 3 && !(await sync()).ok; run++);
  for (const land of lands) await land?.();
  expect([(await sync()).failed, titles()]).toEqual([[], ['Tea', 'project/docs/a.md', 'project/docs/b.pdf']]);
});

test('2,000 real files fit 50 sources; a killed browser leaves no duplicate; one edit replaces one source', {
  timeout: 300_000,
}, async () => {
  const { notebook, agent, sync } = await start({});
  for (const name of ['zod', 'hono', '@modelcontextprotocol/sdk'])
    cpSync(join(REPO, 'node_modules', name), join(rig.project, 'docs', name), { recursive: true });
  let adds = 0;
  google.on('izAoDd', (exchange) => exchange.apply().then(() => rig.browser.stop()), { when: () => ++adds === 2 });
  expect((await sync()).error.code).toBe('BROWSER_UNAVAILABLE');
  await rig.browser.start();
  const { counts } = await sync();
  const onDisk = readdirSync(join(rig.project, 'docs'), { recursive: true, encoding: 'utf8' }).filter((name) =>
    statSync(join(rig.project, 'docs', name)).isFile(),
  );
  const headers = notebook.sources.flatMap(({ text }) => text.match(/^=== project\/docs\/.* #\w{8} ===$/gm) ?? []);
  expect([counts.failed, headers.length, new Set(headers).size]).toEqual([
    0,
    counts.added + counts.unchanged,
    headers.length,
  ]);
  expect([headers.length >= 2000, headers.length + counts.skipped, notebook.sources.length < 50]).toEqual([
    true,
    onDisk.length,
    true,
  ]);

  const [before, sent] = [[...notebook.sources], writesSent()];
  expect([(await sync()).counts.unchanged, writesSent(), agent.heard.at(-1)!.length < 8000]).toEqual([
    headers.length,
    sent,
    true,
  ]);
  appendFileSync(join(rig.project, 'docs/zod/README.md'), 'One more line');
  expect(await sync()).toMatchObject({
    updated: ['zod/README.md'],
    added: [],
    removed: [],
    sources: { added: 1, removed: 1 },
  });
  rmSync(join(rig.project, 'docs/zod/README.md'));
  expect(await sync()).toMatchObject({ updated: [], removed: ['zod/README.md'] });
  expect(before.filter((source) => !notebook.sources.includes(source))).toHaveLength(1);
});

test('a folder that cannot fit changes nothing and says what is needed', async () => {
  const { sync } = await start(
    Object.fromEntries([1, 2, 3].map((number) => [`docs/${number}.txt`, 'a '.repeat(400_000)])),
    4,
  );
  expect([(await sync()).error, writesSent()]).toMatchObject([
    { code: 'RESOURCE_EXHAUSTED', message: expect.stringContaining('needs 3 sources') },
    0,
  ]);
});

test('sync --watch follows edits and new folders', async () => {
  const { notebook, titles } = await start({ 'docs/a.md': 'One' });
  const watcher = rig.spawn(['sync', 'docs', '--notebook', notebook.id, '--watch']);
  onTestFinished(() => void watcher.kill());
  expect(`${await once(watcher.stdout, 'data')}`).toBe(
    'added    a.md\nSynced project/docs: 1 added, 0 updated, 0 removed, 0 unchanged, 0 skipped, 0 failed.\n',
  );
  rig.write('docs/new/b.md', 'Two');
  await until('the new file', () => titles().includes('project/docs/new/b.md'));
  rig.write('docs/new/b.md', 'Three');
  await until('the edit', () => notebook.sources.length === 3 && notebook.sources.at(-1)?.text === 'Three');
});

test('an old version stays while its successor is refused, or fails after a read was lost', async () => {
  const { notebook, sync, titles } = await start({ 'docs/a.md': 'One' });
  await sync();
  renameSync(join(rig.project, 'docs/a.md'), join(rig.project, 'docs/b.md'));
  google.on('izAoDd', (exchange) => exchange.status(8));
  expect([(await sync()).error.code, titles()]).toEqual(['RESOURCE_EXHAUSTED', ['Tea', 'project/docs/a.md']]);
  google.on('izAoDd', async (exchange) => {
    const reply = await exchange.apply();
    const added = Object.assign(notebook.sources.at(-1)!, { status: 1 });
    google.on('rLM1Ne', (read) => read.proceed());
    google.on('rLM1Ne', (read) => read.drop(), { times: 2 });
    google.on('rLM1Ne', (read) => read.proceed().then(() => Object.assign(added, { status: 3 })));
    reply();
  });
  expect([(await sync()).failed.sort(), titles()]).toEqual([
    ['a.md', 'b.md'],
    ['Tea', 'project/docs/a.md'],
  ]);
});

test('a file that Google fails does not use up the spare slot', async () => {
  const { notebook, sync } = await start({ 'docs/a.md': 'a', 'docs/b.md': 'b' }, 4);
  await sync();
  for (const name of ['a', 'b']) rig.write(`docs/${name}.md`, `New ${name}`);
  google.on('izAoDd', async (exchange) => {
    const reply = await exchange.apply();
    notebook.sources.at(-1)!.status = 3;
    reply();
  });
  expect(await sync()).toMatchObject({ failed: ['a.md'], updated: ['b.md'] });
  expect(notebook.sources.slice(1).map(({ text }) => text)).toEqual(['a', 'New b']);
});

test('a sync that ended uncollected is run again, so that later edits are not lost', async () => {
  const { notebook } = await start({ 'docs/a.md': 'One' });
  const agent = await rig.agentOn(notebook, ['--wait', '1']);
  google.on('izAoDd', (exchange) => sleep(1200).then(() => exchange.proceed()));
  expect((await agent.error('sync_folder', { path: 'docs' })).code).toBe('IN_PROGRESS');
  await sleep(1500);
  rig.write('docs/a.md', 'Two');
  expect(await agent.ok('sync_folder', { path: 'docs' })).toMatchObject({
    updated: ['a.md'],
    earlier_runs: [{ added: ['a.md'] }],
  });
  expect(await agent.ok('sync_folder', { path: 'docs' })).not.toHaveProperty('earlier_runs');
});

test("an ignored folder can be synced under the other rules; the bridge's own settings cannot; a name like a credential is stable", async () => {
  const { notebook, sync } = await start({
    '.gitignore': 'notes/\nsecrets.json',
    'notes/secrets.json': 'x',
    'notes/Bearer authentication-overview.md': 'x',
  });
  expect([(await sync('notes')).added, (await sync('notes')).sources.added]).toEqual([
    ['Bearer authentication-overview.md'],
    0,
  ]);
  const root = join(rig.home, '.config');
  const { added, skipped } = await (await rig.agentOn(notebook, ['--root', root])).ok('sync_folder', {
    path: root,
    dry_run: true,
    max_paths: 999,
  });
  expect([added.join().includes('notebooklm'), skipped]).toEqual([
    false,
    expect.arrayContaining(['notebooklm-mcp-bridge/']),
  ]);
});

test('in a repository a sync has the same name from every folder', async () => {
  const { notebook, sync } = await start({ 'docs/a.md': 'One' });
  execFileSync('git', ['init', '--quiet', rig.project]);
  await sync();
  const inside = await rig.agent(['--notebook', notebook.id], { cwd: join(rig.project, 'docs') });
  expect(await inside.ok('sync_folder', { path: '.' })).toMatchObject({
    name: 'project/docs',
    counts: { unchanged: 1 },
  });
});

test('documents never take the spare slot', async () => {
  const { notebook, sync } = await start(
    Object.fromEntries([1, 2, 3, 4].map((number) => [`docs/${number}.pdf`, `%PDF ${number}`])),
    5,
  );
  expect((await sync()).failed).toEqual(['4.pdf']);
  rig.write('docs/a.md', 'One');
  expect([(await sync()).error.message, notebook.sources.length]).toEqual([
    expect.stringContaining('needs 4 sources'),
    4,
  ]);
});

test('identical files can move through one spare slot, and a source that was renamed by hand is made anew', async () => {
  const { notebook, sync } = await start(
    Object.fromEntries([1, 2, 3].map((number) => [`docs/pkg/${number}/LICENSE`, 'MIT'])),
    5,
  );
  await sync();
  renameSync(join(rig.project, 'docs/pkg'), join(rig.project, 'docs/lib'));
  expect((await sync()).counts).toMatchObject({ added: 3, removed: 3, failed: 0 });
  google.account(ME).sourceLimit = 9;
  notebook.sources.at(-1)!.title = 'Mine now';
  expect([(await sync()).counts.added, notebook.sources.length]).toEqual([1, 5]);
});

test('in a full notebook only the files that are not current have failed', async () => {
  const { sync } = await start({ 'docs/a.md': 'a', 'docs/b.md': 'b', 'docs/c.md': 'c' });
  await sync();
  google.account(ME).sourceLimit = 4;
  for (const name of ['a', 'd']) rig.write(`docs/${name}.md`, `New ${name}`);
  expect(await sync()).toMatchObject({ failed: ['a.md', 'd.md'], counts: { unchanged: 2 } });
});
