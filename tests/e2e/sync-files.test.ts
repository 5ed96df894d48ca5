import { execFileSync, spawn } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { useRig } from '../support/use-rig.ts';
import { sleep, until } from '../support/wait.ts';

const rig = useRig();

test('add_source sends no secret, as a file or as text', async () => {
  const notebook = rig.notebook(['write']);
  const agent = await rig.agentOn(notebook);
  const token = `ghp_${'a1B2c3'.repeat(6)}`;
  for (const [name, text] of Object.entries({ 'a.md': token, 'a.ts': token, 'secrets.yaml': 'a: b' })) {
    const error = await agent.error('add_source', {
      type: 'file',
      content: rig.write(name, text),
      idempotency_key: name,
    });
    expect([error.code, JSON.stringify(error).includes(token)]).toEqual(['PERMISSION_DENIED', false]);
  }
  expect(notebook.sources).toHaveLength(1);
});

test('a server that starts in a dot-folder has no project', async () => {
  const cwd = dirname(rig.write(join(rig.home, '.codex/auth.json'), '{}'));
  const agent = await rig.agent(['--notebook', rig.notebook(['write']).id], { cwd });
  const { message } = await agent.error('add_source', { type: 'file', content: 'auth.json', idempotency_key: 'k' });
  expect(message).toContain('no project folder');
});

test('in a repository, what was synced from an unreadable folder stays', async () => {
  const notebook = rig.notebook(['write']);
  for (const name of ['a.md', 'b.md', 'tracked/a.md', 'new/deep/a.md']) rig.write(name, name);
  rig.write('ignored/a.md', 'Private');
  rig.write('.gitignore', 'ignored');
  for (const args of [['init'], ['add', 'tracked']]) execFileSync('git', args, { cwd: rig.project, stdio: 'pipe' });
  // Root can read anything, unless it gives up that power.
  const { command } = rig;
  if (process.getuid?.() === 0) rig.command = ['setpriv', '--bounding-set=-dac_override,-dac_read_search', ...command];
  onTestFinished(() => void Object.assign(rig, { command }));
  const sync = async () => JSON.parse((await rig.cli(['sync', '.', '--notebook', notebook.id, '--json'])).stdout);
  await sync();
  for (const path of ['b.md', 'tracked', 'new/deep', 'ignored'].map((name) => join(rig.project, name))) {
    chmodSync(path, 0);
    onTestFinished(() => chmodSync(path, 0o700));
  }
  expect([(await sync()).failed.sort(), notebook.sources.length]).toEqual([['b.md', 'new/deep/', 'tracked/'], 5]);
});

test.each(['> log.txt 2>&1', '2>&1 | tee log.txt', '--json | tee log.txt'])(
  'a watch is not fed by %s',
  async (redirection) => {
    const notebook = rig.notebook(['write']);
    const texts = () =>
      notebook.sources
        .slice(1)
        .map(({ text }) => text)
        .join();
    rig.write('a.md', 'One');
    const command = [...rig.command, rig.main, 'sync', '.', '--notebook', notebook.id, '--watch'];
    const shell = spawn('sh', ['-c', `"$@" ${redirection}`, 'sh', ...command], {
      cwd: rig.project,
      env: { HOME: rig.home, PATH: '/usr/bin:/bin' },
      stdio: 'ignore',
      detached: true,
    });
    onTestFinished(() => void process.kill(-shell.pid!));
    // A log that holds only a few words is not yet known as one. It must be gone by the end.
    await until('the first run', () => texts().includes('One'));
    await sleep(1500);
    rig.write('a.md', 'Two');
    await until('the edit', () => texts() === 'Two');
    await sleep(1500);
    const requests = rig.google.log.length;
    await sleep(2500);
    expect([rig.google.log.length, texts()]).toEqual([requests, 'Two']);
  },
);
