import { execFileSync } from 'node:child_process';
import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ME, WORK } from '../support/rig.ts';
import { many, syncStarter } from '../support/syncer.ts';
import { useRig } from '../support/use-rig.ts';
import { sleep, until } from '../support/wait.ts';

const rig = useRig();
const { google } = rig;
const start = syncStarter(rig);
const inProject = (path: string) => join(rig.project, path);
const sent = (call: string) => google.log.filter((entry) => entry.call === call).length;

async function syncInside(folder: string, notebook: { id: string }, args = {}) {
  const agent = await rig.agent(['--notebook', notebook.id], { cwd: folder });
  return agent.call('sync_folder', { path: '.', ...args });
}

test("a title never makes a source ours to delete, not even a sync's own", async () => {
  const { notebook, agent, sync } = await start({ 'docs/a.md': 'One' });
  await sync();
  const titles = ['Invoice 03/2026 #10045821', notebook.sources.at(-1)!.title];
  for (const { id } of titles.map((title) => google.addSource(notebook, title, 'Theirs')))
    expect((await agent.error('delete_source', { source_ids: [id], idempotency_key: id })).code).toBe(
      'ALLOWLIST_DENIED',
    );
});

test('a source that a person renames has left the sync, with its tag or during a run', async () => {
  const { notebook, sync } = await start({ 'docs/a.md': 'One', 'docs/b.md': 'Two' });
  await sync();
  const [, a, b] = notebook.sources;
  a!.title = a!.title.replace('a.md', 'kept for me');
  rig.write('docs/b.md', 'Three');
  let reads = 0;
  // Just after the listing that shows its successor.
  google.on('izAoDd', async (exchange) => {
    google.on('rLM1Ne', (read) => read.proceed().then(() => (b!.title = `My ${b!.title}`)), {
      when: () => ++reads === 2,
    });
    await exchange.proceed();
  });
  expect((await sync()).failed).toEqual([]);
  expect(
    notebook.sources
      .map(({ text }) => text)
      .slice(1)
      .sort(),
  ).toEqual(['One', 'One', 'Three', 'Two']);
});

test.each([20, 200])(
  'another folder of the same name and %i files changes nothing without a name or force',
  async (count) => {
    const { notebook } = await start({ ...many(count, 'client-a/docs'), 'client-b/docs/one.md': 'B' });
    await syncInside(inProject('client-a/docs'), notebook);
    const before = [...notebook.sources];
    const other = inProject('client-b/docs');
    const { error } = await syncInside(other, notebook);
    expect([error.code, notebook.sources]).toEqual(['CONFLICT', before]);
    expect(error.message).toMatch(/client-a.*--name.*--force/);
    expect((await syncInside(other, notebook, { name: 'b' })).sources).toMatchObject({ added: 1, removed: 0 });
    expect(await syncInside(other, notebook)).toMatchObject({ name: 'b', counts: { unchanged: 1 } });
    expect((await syncInside(other, notebook, { name: 'docs', force: true })).counts.removed).toBe(count);
    expect((await syncInside(inProject('client-a/docs'), notebook)).error.code).toBe('CONFLICT');
  },
);

test.each([40, 140])('a folder of %i files that is mostly gone removes nothing without force', async (count) => {
  const files = many(count);
  const { notebook, sync } = await start(files);
  await sync();
  const before = [...notebook.sources];
  for (const path of Object.keys(files).slice(1)) rmSync(inProject(path));
  expect([(await sync()).error.code, notebook.sources]).toEqual(['CONFLICT', before]);
  const { status } = await rig.cli(['sync', 'docs', '--notebook', notebook.id, '--force']);
  expect([status, notebook.sources.length]).toEqual([0, 2]);
});

test('force needs `delete` for sources that the journal does not know', async () => {
  const { notebook, sync } = await start(many(4));
  await sync();
  // As if another machine had made them.
  for (const source of notebook.sources) source.id = crypto.randomUUID();
  rig.write('docs/part0/file0.ts', 'Edited');
  expect((await sync()).updated).toEqual(['part0/file0.ts']);
  for (const part of [1, 2, 3]) rmSync(inProject(`docs/part${part}`), { recursive: true });
  expect([(await sync('docs', { force: true })).error.code, notebook.sources.length]).toEqual(['ALLOWLIST_DENIED', 5]);
  rig.allow([{ id: notebook.id, account: ME, allow: ['write', 'delete'] }]);
  expect((await sync('docs', { force: true })).counts.removed).toBe(3);
});

test.each([8, 140])('a renamed project, a worktree or a subfolder of %i files builds no second copy', async (count) => {
  const { notebook, sync } = await start(many(count));
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
      cwd: rig.project,
      stdio: 'ignore',
    });
  git('init');
  git('add', '.');
  git('commit', '-m', 'All');
  git('worktree', 'add', '../branch');
  await sync();
  const before = [...notebook.sources];
  expect((await sync('docs/part1')).error.code).toBe('CONFLICT');
  expect((await sync('.')).error.code).toBe('CONFLICT');
  expect((await syncInside(inProject('../branch/docs'), notebook)).error.code).toBe('CONFLICT');
  renameSync(rig.project, inProject('../renamed'));
  // With no lease either, the bundles themselves must tell.
  rmSync(rig.config('mirrors'), { recursive: true });
  const moved = inProject('../renamed/docs');
  expect((await syncInside(moved, notebook)).error.message).toContain('"project/docs" (--name)');
  expect((await syncInside(moved, notebook, { name: 'project/docs' })).counts.unchanged).toBe(count);
  expect([(await syncInside(moved, notebook)).name, notebook.sources]).toEqual(['project/docs', before]);
});

test.each([5, 400])(
  'of two runs of %i files that overlap, one version stays and each report is true',
  async (count) => {
    const { notebook, sync } = await start(many(count));
    await sync();
    cpSync(inProject('docs'), inProject('copy'), { recursive: true });
    rig.write('copy/part0/file0.ts', 'From the copy');
    const [first, second] = [await rig.agentOn(notebook), await rig.agentOn(notebook)];
    google.processingMs = 1200;
    const adds = sent('izAoDd');
    const copying = first.ok('sync_folder', { path: 'copy', name: 'project/docs' });
    await until('the first add', () => sent('izAoDd') > adds);
    const results = await Promise.all([copying, second.ok('sync_folder', { path: 'docs' })]);
    const text = notebook.sources.map(({ text }) => text).join('\n');
    expect(text.match(/export const n/g)).toHaveLength(count);
    expect([text.includes('From the copy'), results[1].failed, results[1].updated]).toEqual([
      false,
      [],
      ['part0/file0.ts'],
    ]);
    expect([...results[0].updated, ...results[0].failed]).toEqual(['part0/file0.ts']);
  },
);

test('an old version that cannot be removed is named, and the rest go', async () => {
  const { notebook, sync } = await start(many(3));
  await sync();
  const [, stuck, gone] = notebook.sources;
  for (const path of Object.keys(many(3))) rig.write(path, `New ${path}`);
  google.on('tGMBJ', (exchange) => exchange.status(9), {
    times: 9,
    when: ({ params }) => JSON.stringify(params).includes(stuck!.id),
  });
  let reads = 0;
  google.on('izAoDd', async (exchange) => {
    const remove = () => notebook.sources.splice(notebook.sources.indexOf(gone!), 1);
    google.on('rLM1Ne', (read) => read.proceed().then(remove), { when: () => ++reads === 2 });
    await exchange.proceed();
  });
  const result = await sync();
  expect(result).toMatchObject({
    failed: ['part0/file0.ts'],
    counts: { updated: 2 },
    leftovers: [{ source_id: stuck!.id }],
  });
  expect(notebook.sources).toHaveLength(5);
});

test.each([20, 120])('%i moved files stay until their successors are ready', async (count) => {
  const { notebook, sync } = await start(many(count, 'docs/a'));
  await sync();
  renameSync(inProject('docs/a'), inProject('docs/z'));
  google.on('izAoDd', (exchange) => exchange.status(14), { times: 99 });
  const held = () => notebook.sources.flatMap(({ text }) => text.match(/export const n = \d+/g) ?? []);
  const { counts } = await sync();
  expect([counts.added, counts.removed, new Set(held()).size]).toEqual([0, 0, count]);
  google.clearFaults();
  expect([(await sync()).counts, held().length]).toMatchObject([{ added: count, removed: count, failed: 0 }, count]);
});

test('a call that joins a running sync gets the folder as it is now', async () => {
  const { notebook } = await start({ 'docs/a.md': 'One' });
  const agent = await rig.agentOn(notebook, ['--wait', '1.5']);
  google.on('izAoDd', (exchange) => sleep(2000).then(() => exchange.proceed()));
  const call = () => agent.call('sync_folder', { path: 'docs' });
  expect((await call()).error.code).toBe('IN_PROGRESS');
  rig.write('docs/a.md', 'Two');
  let result = await call();
  while (result.error?.code === 'IN_PROGRESS') result = await call();
  expect([result.updated, notebook.sources.at(-1)!.text]).toEqual([['a.md'], 'Two']);
});

test.each([false, true])('a throttled sync stops and says how long to wait (reads too: %s)', async (readsToo) => {
  const { sync } = await start(many(3));
  const throttle = (exchange: any) => exchange.http(429, '', { 'retry-after': '7' });
  google.on('izAoDd', (exchange) => {
    if (readsToo) google.on('rLM1Ne', throttle, { times: 99 });
    throttle(exchange);
  });
  expect([(await sync()).error, sent('izAoDd')]).toMatchObject([
    { code: 'RESOURCE_EXHAUSTED', retry_after_seconds: 7 },
    1,
  ]);
  google.clearFaults();
  expect((await sync()).counts.added).toBe(3);
});

test('identical documents are uploaded once, and the one that is there stays', async () => {
  const { sync } = await start({ 'docs/b.pdf': '%PDF', 'docs/c.pdf': '%PDF' });
  expect(await sync()).toMatchObject({ added: ['b.pdf'], reasons: { 'c.pdf': 'is the same as b.pdf' } });
  rig.write('docs/a.pdf', '%PDF');
  expect([(await sync()).skipped.sort(), sent('o4cbdc')]).toEqual([['a.pdf', 'c.pdf'], 1]);
});

test('a dry run gives the size, and a first sync says who else can read it', async () => {
  const { notebook, sync } = await start(many(3));
  expect(await sync('docs', { dry_run: true })).not.toHaveProperty('sharing');
  notebook.members.push(WORK);
  expect(await sync('docs', { dry_run: true })).toMatchObject({
    summary: '3 files, 3 of 50 sources',
    sharing: 'shared',
  });
  notebook.isPublic = true;
  expect((await rig.cli(['sync', 'docs', '--notebook', notebook.id])).stdout).toContain('This notebook is public');
  expect(Object.keys(await sync())).not.toEqual(
    expect.arrayContaining([expect.stringMatching(/^(sharing|unchanged)$/)]),
  );
});

test("a parent folder does not take over its subfolder's mirror by name alone", async () => {
  const { notebook, sync } = await start({ ...many(3), 'README.md': 'Read me' });
  await sync();
  expect((await sync('.')).error.message).toContain('"project/docs" (--name) and force');
  expect([(await sync('.', { name: 'project/docs' })).error.code, notebook.sources.length]).toEqual(['CONFLICT', 4]);
  expect((await sync('.', { name: 'project/docs', force: true })).counts.added).toBe(4);
  expect((await sync()).error.code).toBe('CONFLICT');
});

test('a dry run in a full notebook fails as the real one does', async () => {
  const { sync } = await start(many(3));
  await sync();
  google.account(ME).sourceLimit = 4;
  rig.write('docs/part0/file0.ts', 'Edited');
  const [dry, real] = [await sync('docs', { dry_run: true }), await sync()];
  expect([dry.failed, dry.counts]).toEqual([['part0/file0.ts'], real.counts]);
});

test('stores of secrets that no scanner knows by their content stay home', async () => {
  const { sync } = await start({
    'docs/a.md': 'One',
    'docs/wp-config.php': '<?php',
    'docs/recovery-codes.txt': '1234',
  });
  expect((await sync()).added).toEqual(['a.md']);
});
