import { type Dirent, readdirSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { BridgeError, hasCode, invalid, messageOf } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import { configPath } from '../files/config-folder.ts';
import { readSettings, systemCode } from '../files/json-file.ts';
import { foldersUp, isWithin, repositoryOf } from '../files/project.ts';
import { permittedPath, type Roots, realPath, secretName } from '../files/roots.ts';

export interface Tree {
  /** By path below the folder, with forward slashes. */
  files: Map<string, string>;
  skipped: Map<string, string>;
  /** A folder's path ends in a slash. What was synced from these must stay. */
  unreadable: Map<string, string>;
  folders: string[];
}

/** `prefix` is the way from the rules' own folder down to the synced one; `skip` the length of the way back. */
interface Rules {
  matcher: Ignore;
  prefix: string;
  skip: number;
}

/** A file of rules that cannot be read stops the sync, since it may keep something private. */
function rulesIn(file: string, prefix: string, skip: number): Rules[] {
  try {
    const text = readSettings(file);
    return text ? [{ matcher: ignore({ allowRelativePaths: true }).add(text), prefix, skip }] : [];
  } catch (error) {
    if (systemCode(error) === 'ENOTDIR') return [];
    throw invalid(`${file} cannot be read (${messageOf(error)}). Mend it; nothing was changed.`);
  }
}

/** The deepest rules come first, and the first with an opinion decides. */
function isIgnored(rules: Rules[], path: string): boolean {
  for (const { matcher, prefix, skip } of rules) {
    const { ignored, unignored } = matcher.test(prefix + path.slice(skip));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Those of the repository or root around the folder. They do not count against the very folder that was asked for. */
function rulesAbove(folder: string, roots: Roots): Rules[] {
  const repository = repositoryOf(folder);
  const down = (from: string) => (from === folder ? '' : `${relative(from, folder).replaceAll(sep, '/')}/`);
  const rules = foldersUp(folder)
    .slice(1)
    .filter((each) => (repository ? [repository] : roots).some((top) => isWithin(top, each)))
    .flatMap((each) => rulesIn(join(each, '.gitignore'), down(each), 0))
    .concat(repository ? rulesIn(join(repository, '.git/info/exclude'), down(repository), 0) : []);
  for (const { matcher, prefix } of rules) {
    for (const { index } of prefix.matchAll(/\//g))
      matcher.add(`!/${prefix.slice(0, index + 1).replace(/[*?[\\]/g, '\\$&')}`);
  }
  return rules;
}

export function walk(folder: string, roots: Roots): Tree {
  const tree: Tree = { files: new Map(), skipped: new Map(), unreadable: new Map(), folders: [] };

  const ownConfig = realPath(configPath());

  function follow(link: string, path: string): void {
    try {
      const target = permittedPath(link, roots);
      if (statSync(target).isFile()) tree.files.set(path, target);
      else tree.skipped.set(path, 'is a link to something other than a file');
    } catch (error) {
      tree.skipped.set(
        path,
        hasCode(error, 'PERMISSION_DENIED') ? 'is a link to a place that is not allowed' : 'is a broken link',
      );
    }
  }

  function visit(directory: string, below: string, inherited: Rules[], depth: number): void {
    if (depth > LIMITS.syncDepth)
      throw invalid(`"${below}" lies over ${LIMITS.syncDepth} folders deep. Ignore it in .gitignore.`);
    let entries: Dirent[];
    try {
      entries = readdirSync(directory, { withFileTypes: true });
    } catch (error) {
      const code = systemCode(error);
      if (below) return void tree.unreadable.set(below, `cannot be read (${code})`);
      throw new BridgeError(
        code === 'ENOENT' ? 'NOT_FOUND' : 'INVALID_ARGUMENT',
        `"${folder}" is not a folder that can be read (${code}). Check the path; nothing was removed.`,
      );
    }
    tree.folders.push(directory);
    const hasRules = entries.some(({ name }) => name === '.gitignore');
    const rules = hasRules ? [...rulesIn(join(directory, '.gitignore'), '', below.length), ...inherited] : inherited;
    for (const entry of entries) {
      const [full, path] = [join(directory, entry.name), below + entry.name + (entry.isDirectory() ? '/' : '')];
      if (entry.name === '.git' || isIgnored(rules, path)) continue;
      const secret = full === ownConfig ? "the bridge's own settings" : secretName(entry.name);
      if (secret) tree.skipped.set(path, `is ${secret}`);
      else if (entry.name.includes('\ufffd')) tree.skipped.set(path, 'has a name that is not UTF-8');
      else if (entry.isDirectory()) visit(full, path, rules, depth + 1);
      else if (entry.isFile()) tree.files.set(path, full);
      else follow(full, path);
      if (tree.files.size + tree.skipped.size + tree.folders.length > LIMITS.syncFiles)
        throw invalid(
          `The folder holds over ${LIMITS.syncFiles} entries. Ignore some in .gitignore, or sync a part of it.`,
        );
    }
  }

  visit(folder, '', rulesAbove(folder, roots), 0);
  return tree;
}
