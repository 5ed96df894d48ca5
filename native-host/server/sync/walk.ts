import { type Dirent, readdirSync, statSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import { BridgeError, hasCode, invalid } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { configPath } from '../../files/config-folder.ts';
import { systemCode } from '../../files/json-file.ts';
import { holdsOwnOutput } from '../../files/own-output.ts';
import { isWithin } from '../../files/project.ts';
import { permittedPath, type Roots, realPath } from '../../files/roots.ts';
import { secretFileName, secretName } from '../../files/secret-names.ts';
import type { GitFolder } from './git.ts';
import { keptByGit, leftOutAmong, rulesOut, type Scope, scopeAbove, scopeBelow, withOwnRules } from './scope.ts';

export interface Tree {
  /** By path below the folder, with forward slashes. */
  files: Map<string, string>;
  skipped: Map<string, string>;
  /** A folder's path ends in a slash. What was synced from these must stay. */
  unreadable: Map<string, string>;
}

export function pathBelow(folder: string, fullPath: string): string {
  return relative(folder, fullPath).replaceAll(sep, '/');
}

function listNamed(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    const code = systemCode(error);
    throw new BridgeError(
      code === 'ENOENT' ? 'NOT_FOUND' : 'INVALID_ARGUMENT',
      `"${folder}" is not a folder that can be read (${code}). Check the path; nothing was removed.`,
    );
  }
}

/** A link counts only if its target would, so that it gets round no rule. */
function followLinks(links: Map<string, string>, tree: Tree, folder: string, roots: Roots): void {
  const targets = new Map<string, string>();
  for (const [path, link] of links) {
    try {
      const target = permittedPath(link, roots);
      if (statSync(target).isFile()) targets.set(path, target);
      else tree.skipped.set(path, 'is a link to something other than a file');
    } catch (error) {
      if (hasCode(error, 'PERMISSION_DENIED')) tree.skipped.set(path, 'is a link to a place that is not allowed');
      else if (systemCode(error) === 'EACCES') tree.unreadable.set(path, 'cannot be read (EACCES)');
      else tree.skipped.set(path, 'is a broken link');
    }
  }
  for (const top of [folder, ...roots]) {
    const within = [...targets].filter(([, target]) => isWithin(top, target));
    if (!within.length) continue;
    const leftOut = leftOutAmong(
      top,
      roots,
      within.map(([, target]) => pathBelow(top, target)),
    );
    for (const [path, target] of within) {
      targets.delete(path);
      if (leftOut.has(pathBelow(top, target))) tree.skipped.set(path, 'is a link to a file that is ignored');
      else tree.files.set(path, target);
    }
  }
}

/** `wasEntered` is filled with each folder that was met, by its path below the named one. */
export function walk(folder: string, roots: Roots, wasEntered = new Map<string, boolean>()): Tree {
  const tree: Tree = { files: new Map(), skipped: new Map(), unreadable: new Map() };
  const ownConfig = realPath(configPath());
  const links = new Map<string, string>();
  const unlisted: { git: GitFolder; path: string; take(): void }[] = [];
  let taken = 0;

  function descend(directory: string, below: string, scope: Scope, depth: number): void {
    if (depth > LIMITS.syncDepth)
      throw invalid(`"${below}" lies over ${LIMITS.syncDepth} folders deep. Leave it out in .notebookignore.`);
    wasEntered.set(below, true);
    let entries: Dirent[];
    try {
      entries = readdirSync(directory, { withFileTypes: true });
    } catch (error) {
      return void tree.unreadable.set(below, `cannot be read (${systemCode(error)})`);
    }
    visit(entries, directory, below, scope, depth);
  }

  function visit(entries: Dirent[], directory: string, below: string, inherited: Scope, depth: number): void {
    const scope = withOwnRules(inherited, directory, (name) => entries.some((entry) => entry.name === name), 'all');
    const [prefix, folderName] = [join(directory, sep), basename(directory)];

    function take(entry: Dirent, name: string): void {
      if (++taken > LIMITS.syncFiles)
        throw invalid(
          `The folder holds over ${LIMITS.syncFiles} entries. Leave some out in .notebookignore, or sync a part of it.`,
        );
      const [full, path] = [prefix + entry.name, below + name];
      const secret = entry.isDirectory() ? secretName(entry.name) : secretFileName(entry.name, folderName);
      if (full === ownConfig) tree.skipped.set(path, "is the bridge's own settings");
      else if (secret) tree.skipped.set(path, `is ${secret}`);
      else if (name.includes('\ufffd')) tree.skipped.set(path, 'has a name that is not UTF-8');
      else if (entry.isDirectory() && holdsOwnOutput(full))
        tree.skipped.set(path, 'was written by an export or a batch');
      else if (entry.isDirectory()) descend(full, path, scopeBelow(scope, name), depth + 1);
      else if (entry.isFile()) tree.files.set(path, full);
      else links.set(path, full);
    }

    for (const entry of entries) {
      const name = entry.isDirectory() ? `${entry.name}/` : entry.name;
      if (entry.isDirectory()) wasEntered.set(below + name, false);
      if (rulesOut(scope, name)) continue;
      const [{ git }, path] = [scope, scope.way + name];
      if (!git || git.lists(path)) take(entry, name);
      else unlisted.push({ git, path, take: () => take(entry, name) });
    }
  }

  visit(listNamed(folder), folder, '', scopeAbove(folder, roots, 'all'), 0);
  while (unlisted.length) for (const { take } of keptByGit(unlisted.splice(0))) take();
  followLinks(links, tree, folder, roots);
  return tree;
}
