import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { invalid } from '../../../shared/errors.ts';
import { oneLine, shorten } from '../../../shared/text.ts';
import { systemCode } from '../../files/json-file.ts';

const MOST_OUTPUT_BYTES = 2 ** 28;
const PATIENCE_MS = 120_000;
/** A git hook sets these for its own repository, and they would hold for every other one too. */
const REDIRECTION = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|\w+_PATHSPECS)$/;
/** Git only warns of a file of rules that it cannot read, and then lists what the rules would have kept private. */
const UNREAD_RULES = /^warning: (unable to access|ignoring excessively large).*/m;

function git(directory: string, args: string[], input?: string): string[] {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !REDIRECTION.test(name)));
  // A repository's own config can name a program as its fsmonitor.
  const { error, status, stdout, stderr } = spawnSync('git', ['-C', directory, '-c', 'core.fsmonitor=', ...args], {
    // Windows looks for a program in the working folder first.
    cwd: dirname(process.execPath),
    env: { ...env, LC_ALL: 'C' },
    input,
    encoding: 'utf8',
    maxBuffer: MOST_OUTPUT_BYTES,
    timeout: PATIENCE_MS,
    windowsHide: true,
  });
  if (systemCode(error) === 'ENOENT')
    throw invalid(
      `"${directory}" is in a git repository, and only git can tell what is ignored there. Install git, or put it on the PATH; nothing was changed.`,
    );
  const foundNothing = args[0] === 'check-ignore' && status === 1;
  const complaint = status === 0 || foundNothing ? UNREAD_RULES.exec(stderr)?.[0] : stderr || `${error ?? status}`;
  if (complaint)
    throw invalid(
      `Git cannot tell what is ignored in "${directory}" (${shorten(oneLine(complaint), 400)}). Mend that; nothing was changed.`,
    );
  return stdout.split('\0').slice(0, -1);
}

/** Git's word on a folder of a repository. Paths start at that folder, and a folder's path ends in a slash. */
export class GitFolder {
  #kept: Set<string> | undefined;

  /** Listing the untracked files too pays when the whole folder is to be judged. */
  constructor(
    readonly directory: string,
    readonly listsUntracked: boolean,
  ) {}

  #list(): Set<string> {
    const kept = new Set<string>();
    for (const path of git(this.directory, [
      'ls-files',
      this.listsUntracked ? '-co' : '-c',
      '--exclude-standard',
      '-z',
    ])) {
      kept.add(path);
      for (let end = path.indexOf('/'); end > 0; end = path.indexOf('/', end + 1)) kept.add(path.slice(0, end + 1));
    }
    return kept;
  }

  lists(path: string): boolean {
    this.#kept ??= this.#list();
    // A submodule is listed like a file.
    return this.#kept.has(path) || (path.endsWith('/') && this.#kept.has(path.slice(0, -1)));
  }

  /** What git does not list need not be ignored: it can be empty, unreadable, gone, or tracked in another spelling. */
  ignoredAmong(paths: string[]): Set<string> {
    const spelled = (path: string) => `./${path.replace(/\/$/, '')}`;
    const unlisted = paths.filter((path) => !this.lists(path));
    if (!unlisted.length) return new Set();
    const input = unlisted.map((path) => `${spelled(path)}\0`).join('');
    const ignored = new Set(git(this.directory, ['check-ignore', '--no-index', '--stdin', '-z'], input));
    return new Set(unlisted.filter((path) => ignored.has(spelled(path))));
  }
}
