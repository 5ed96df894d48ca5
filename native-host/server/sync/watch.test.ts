import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BridgeError } from '../../../shared/errors.ts';
import { useHome } from '../../../tests/support/use-home.ts';
import { keepSynced } from './keep-synced.ts';
import { FolderWatcher } from './watch.ts';

const home = useHome();

test.each([true, false])('only what a sync reads is a change (in a repository: %s)', async (isRepository) => {
  const folder = join(home.path, 'p');
  home.write('p/.gitignore', '*.log\nout/\nlater/');
  home.write('p/out/a.md', 'One');
  if (isRepository) execFileSync('git', ['init', '-q', folder]);
  const watcher = new FolderWatcher(folder, [folder]);
  onTestFinished(() => watcher.close());
  await watcher.ready;
  function changes(...paths: string[]): Promise<boolean> {
    for (const path of paths) home.write(`p/${path}`, `${Math.random()}`);
    return watcher.changed(1000);
  }
  expect(await changes('a.log', 'out/a.md', 'later/a.md', 'new/b.log', '.env', '~$a.docx')).toBe(false);
  expect(await changes('new/deep/a.md')).toBe(true);
  expect(await changes('.gitignore')).toBe(true);
  await changes();
  expect(await changes('out/a.md')).toBe(true);
  rmSync(join(folder, 'new'), { recursive: true });
  expect(await changes()).toBe(true);
  rmSync(folder, { recursive: true });
  expect(await changes()).toBe(true);
  expect(await changes('back.md')).toBe(true);
});

test('a throttled watch waits even while files change, and goes on after a conflict', async () => {
  vi.useFakeTimers({ now: 0 });
  onTestFinished(() => void vi.useRealTimers());
  const errors = [
    new BridgeError('UPSTREAM_UNAVAILABLE', '', { retry_after_seconds: 7 }),
    new BridgeError('RESOURCE_EXHAUSTED', ''),
    new BridgeError('CONFLICT', ''),
    new BridgeError('SESSION_UNLOCKED', 'The lock is gone'),
  ];
  const [times, report] = [[] as number[], vi.fn()];
  const run = () => Promise.reject(errors[times.push(Date.now()) - 1]);
  const ended = expect(keepSynced({ changed: async () => true }, run, report)).rejects.toThrow('The lock is gone');
  await vi.runAllTimersAsync();
  await ended;
  expect([times, report.mock.calls.length]).toEqual([[0, 7000, 67_000, 67_000], 3]);
});
