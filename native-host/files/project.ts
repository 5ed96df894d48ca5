import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, parse, relative, sep } from 'node:path';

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

/** Clients with no project start their servers in "/" or the home folder. Neither may pass for one. */
export function asProject(path: string | undefined): string | undefined {
  const folder = realFolder(path);
  const tooWide = !folder || folder === parse(folder).root || isWithin(folder, realFolder(homedir()) ?? homedir());
  return tooWide ? undefined : folder;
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
