import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { useHome } from '../../tests/support/use-home.ts';
import { asProject } from './project.ts';
import { isSystemFolder } from './system-folders.ts';

const home = useHome();
const isProject = (file: string) => Boolean(asProject(dirname(home.write(file, ''))));

test('a system folder is no project', () => {
  expect(['/usr', '/usr/bin', '/etc', '/var', '/tmp'].filter(asProject)).toEqual([]);
  const windows = ['C:\\Windows', 'D:\\Program Files (x86)', '/mnt/c/Windows', 'C:\\work\\Windows'];
  expect(windows.map((folder) => isSystemFolder(folder, home.path))).toEqual([true, true, true, false]);
  expect(['AppData/Local/Client/a', 'AppData/Local/Temp/work/a', 'work/etc/a'].map(isProject)).toEqual([
    false,
    true,
    true,
  ]);
});

test('a dot-folder is no project, even under git, but a worktree inside one is', () => {
  expect(['.codex/auth.json', '.codex/.git', '.codex/sessions/a'].filter(isProject)).toEqual([]);
  expect(['.codex/worktrees/1/app/.git', '.codex/worktrees/1/app/docs/a'].map(isProject)).toEqual([true, true]);
});
