import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, parse, relative, sep } from 'node:path';
import { isShelf, isSystemFolder } from './system-folders.ts';

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

export function expandHome(path: string): string {
  return /^~([/\\]|$)/.test(path) ? join(homedir(), path.slice(1)) : path;
}

export function realFolder(path: string | undefined): string | undefined {
  try {
    return path && statSync(expandHome(path)).isDirectory() ? realpathSync.native(expandHome(path)) : undefined;
  } catch {
    return undefined;
  }
}

/** A repository inside such a folder is a person's work all the same: agents keep their worktrees in dot-folders. */
function belongsToPrograms(folder: string, home: string): boolean {
  for (const each of foldersUp(folder)) {
    if (each === home || isShelf(each, home)) return false;
    if (basename(each).startsWith('.') || isSystemFolder(each, home)) return true;
    if (existsSync(join(each, '.git'))) return false;
  }
  return false;
}

/** Clients with no project start their servers in "/", the home folder, a system folder or their own. None may pass for one. */
export function asProject(path: string | undefined): string | undefined {
  const [folder, home] = [realFolder(path), realFolder(homedir()) ?? homedir()];
  if (!folder) return undefined;
  const tooWide = folder === parse(folder).root || isWithin(folder, home) || isShelf(folder, home);
  return tooWide || belongsToPrograms(folder, home) ? undefined : folder;
}

export async function findProject(flag: string | undefined, firstClientRoot?: () => Promise<string | undefined>) {
  if (flag) return asProject(flag);
  return asProject(process.env.CLAUDE_PROJECT_DIR) ?? asProject(await firstClientRoot?.()) ?? asProject('.');
}

/** The folder and each one above it, nearest first. */
export function foldersUp(folder: string): string[] {
  return folder === dirname(folder) ? [folder] : [folder, ...foldersUp(dirname(folder))];
}

export function repositoryOf(folder: string): string | undefined {
  return foldersUp(folder).find((each) => existsSync(join(each, '.git')));
}
