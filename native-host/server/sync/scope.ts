import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { invalid } from '../../../shared/errors.ts';
import { holdsOwnOutput } from '../../files/own-output.ts';
import { asProject, foldersUp, isWithin, repositoryOf } from '../../files/project.ts';
import type { Roots } from '../../files/roots.ts';
import { GitFolder } from './git.ts';
import { isIgnored, type Rules, rulesBelow, rulesIn, rulesOf } from './ignore-file.ts';

export const RULE_FILES = ['.gitignore', '.notebookignore'];
const DEPENDENCIES = 'node_modules/\nbower_components/\njspm_packages/\n__pycache__/\nsite-packages/\nvenv/\nPods/';
/** Git's own data, the systems' clutter, and editors' locks and backups. */
const CLUTTER =
  /^(\.git\/?|\.DS_Store|desktop\.ini|(eh)?thumbs\.db|Icon\r|nohup\.out|(__MACOSX|\$RECYCLE\.BIN|System Volume Information|lost\+found)\/|(~\$|\._|\.~lock\.|\.#)[^/]*|~.*\.tmp|#.*#|.*(~|\.sw[op]|\.crdownload|:Zone\.Identifier))$/i;

/** What decides, in one folder, which entries are left out. Names of folders end in a slash. */
export interface Scope {
  notebookRules: Rules[];
  /** Empty where git decides. */
  gitignoreRules: Rules[];
  git?: GitFolder;
  /** From git's folder to this one. */
  way: string;
}

/** Whether all of a folder is about to be judged, or only a few paths. */
type Extent = 'all' | 'few';

/** Adds what the folder itself brings: a repository, or files of rules. */
export function withOwnRules(scope: Scope, directory: string, holds: (name: string) => boolean, extent: Extent): Scope {
  const own = (name: string) => (holds(name) ? rulesIn(directory, name) : []);
  const notebookRules = [...own('.notebookignore'), ...scope.notebookRules];
  if (holds('.git'))
    return { notebookRules, gitignoreRules: [], git: new GitFolder(directory, extent === 'all'), way: '' };
  return { ...scope, notebookRules, gitignoreRules: scope.git ? [] : [...own('.gitignore'), ...scope.gitignoreRules] };
}

export function scopeBelow({ notebookRules, gitignoreRules, git, way }: Scope, folderName: string): Scope {
  return {
    notebookRules: rulesBelow(notebookRules, folderName),
    gitignoreRules: rulesBelow(gitignoreRules, folderName),
    git,
    way: way + folderName,
  };
}

/** All but git's word, which is asked for many paths at once. */
export function rulesOut({ notebookRules, gitignoreRules }: Scope, name: string): boolean {
  return CLUTTER.test(name) || isIgnored(notebookRules, name) || isIgnored(gitignoreRules, name);
}

function isIgnoredByGit(folder: string): boolean {
  return new GitFolder(dirname(folder), false).ignoredAmong([`${basename(folder)}/`]).size > 0;
}

/** What the named folder inherits. One that git ignores counts as outside a repository. */
export function scopeAbove(folder: string, roots: Roots, extent: Extent): Scope {
  const repository = repositoryOf(folder);
  const gitDecides = repository && (repository === folder || !isIgnoredByGit(folder));
  const tops = [...roots, asProject(repository) ?? folder];
  const above = foldersUp(folder).filter((each) => tops.some((top) => isWithin(top, dirname(each))));
  let scope: Scope = {
    notebookRules: [],
    gitignoreRules: gitDecides ? [] : rulesOf(DEPENDENCIES),
    git: gitDecides ? new GitFolder(folder, extent === 'all') : undefined,
    way: '',
  };
  for (const each of above.reverse()) {
    const [parent, name] = [dirname(each), `${basename(each)}/`];
    if (parent === repository && !gitDecides) scope.gitignoreRules.unshift(...rulesIn(parent, '.git/info/exclude'));
    scope = withOwnRules(scope, parent, (entry) => entry !== '.git', extent);
    if (isIgnored(scope.notebookRules, name))
      throw invalid(`A .notebookignore leaves out "${each}". Remove that rule to sync it; nothing was changed.`);
    scope = scopeBelow(scope, name);
  }
  return { ...scope, way: '' };
}

/** Puts the questions to each repository in one go, and gives those whose path it does not ignore. */
export function keptByGit<Question extends { git: GitFolder; path: string }>(questions: Question[]): Question[] {
  return [...new Set(questions.map(({ git }) => git))].flatMap((git) => {
    const own = questions.filter((question) => question.git === git);
    const ignored = git.ignoredAmong(own.map(({ path }) => path));
    return own.filter(({ path }) => !ignored.has(path));
  });
}

/** Which of these paths below the folder a walk would leave out, without walking. They need not exist. */
export function leftOutAmong(folder: string, roots: Roots, paths: string[]): Set<string> {
  const enter = (scope: Scope, below: string) =>
    withOwnRules(scope, join(folder, below), (name) => existsSync(join(folder, below, name)), 'few');
  const top = enter(scopeAbove(folder, roots, 'few'), '');
  const scopes = new Map<string, Scope>();
  const leftOut = new Set<string>();
  const questions: { git: GitFolder; path: string; asked: string }[] = [];
  for (const asked of paths) {
    let [scope, below] = [top, ''];
    for (const name of asked.split(/(?<=\/)/)) {
      if (rulesOut(scope, name) || (name.endsWith('/') && holdsOwnOutput(join(folder, below, name))))
        leftOut.add(asked);
      if (leftOut.has(asked)) break;
      if (scope.git) questions.push({ git: scope.git, path: scope.way + name, asked });
      below += name;
      if (below === asked) break;
      scope = scopes.get(below) ?? enter(scopeBelow(scope, name), below);
      scopes.set(below, scope);
    }
  }
  const kept = new Set(keptByGit(questions));
  for (const question of questions) if (!kept.has(question)) leftOut.add(question.asked);
  return leftOut;
}
