import { existsSync, lstatSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { PRODUCT } from '../../shared/product.ts';
import { appPaths } from './app.ts';
import { makeFolderFor, recording } from './record.ts';

export function linkPath(): string {
  return join(homedir(), '.local', 'bin', PRODUCT);
}

/** Without the folders that npm and npx add for one run. */
export function pathFolders(): string[] {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.filter((folder) => folder && !folder.includes('node_modules')).map((folder) => resolve(folder));
}

export function isOnPath(): boolean {
  return pathFolders().some((folder) => existsSync(join(folder, PRODUCT)));
}

export function linkState(): 'none' | 'ours' | 'other' {
  const stats = lstatSync(linkPath(), { throwIfNoEntry: false });
  if (!stats) return 'none';
  return stats.isSymbolicLink() && readlinkSync(linkPath()) === appPaths().launcher ? 'ours' : 'other';
}

export function makeLink(): void {
  recording((record) => makeFolderFor(linkPath(), record));
  symlinkSync(appPaths().launcher, linkPath());
}

export function removeLink(): void {
  if (linkState() === 'ours') rmSync(linkPath());
}
