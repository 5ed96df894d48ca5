import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { configPath } from '../files/config-folder.ts';
import { writePrivate } from '../files/json-file.ts';
import { announce, readAnnouncements } from './announcements.ts';

vi.mock('../files/config-folder.ts');
vi.mock('../files/json-file.ts', { spy: true });

test.each([
  ['the same browser', process.pid],
  ['a restarted browser', process.ppid],
])('a profile stays announced while a new relay of %s takes over', (_, browserPid) => {
  const folder = mkdtempSync(join(tmpdir(), 'announcements-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  vi.mocked(configPath).mockImplementation((...parts) => join(folder, ...parts));
  const ended = spawnSync(process.execPath, ['--version']).pid;
  const old = { profile: 'p', browserPid: process.pid, relayPid: ended, socket: join(folder, 'old.sock'), secret: 'a' };
  writeFileSync(old.socket, '');
  announce(old);

  let seenMeanwhile: unknown;
  vi.mocked(writePrivate).mockImplementationOnce((path, content) => {
    seenMeanwhile = readAnnouncements();
    writeFileSync(path, content);
  });
  const next = { ...old, browserPid, relayPid: process.pid, socket: join(folder, 'new.sock') };
  announce(next);
  expect([seenMeanwhile, readAnnouncements(), existsSync(old.socket)]).toEqual([[old], [next], false]);
});
