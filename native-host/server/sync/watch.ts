import type { Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { sleep } from '../../../shared/async.ts';
import type { Roots } from '../../files/roots.ts';
import { secretFileName, secretName } from '../../files/secret-names.ts';
import { provesOwnOutput } from './own-output.ts';
import { leftOutAmong, RULE_FILES } from './scope.ts';
import { pathBelow, walk } from './walk.ts';

const QUIET_MS = 400;
const LONGEST_BURST_MS = 10_000;

/** Tells when a file has changed that a sync would read. Folders that are left out are not even watched. */
export class FolderWatcher {
  readonly #isWatched = new Map<string, boolean>();
  readonly #touched = new Set<string>();
  /** Spares asking git at each line that an ignored log gains. */
  readonly #knownLeftOut = new Set<string>();
  readonly #watcher: FSWatcher;
  readonly ready: Promise<void>;

  constructor(
    readonly folder: string,
    readonly roots: Roots,
  ) {
    walk(folder, roots, this.#isWatched);
    this.#watcher = watch(folder, {
      ignoreInitial: true,
      followSymlinks: false,
      ignored: (path: string, stats?: Stats) => Boolean(stats?.isDirectory()) && !this.#watches(path),
    })
      .on('all', (event, path) => {
        if (!event.endsWith('Dir')) this.#touched.add(pathBelow(folder, path));
      })
      // A folder is unreadable, or the system's watches are used up. The run that comes by time still sees it.
      .on('error', () => {});
    this.ready = new Promise((resolve) => this.#watcher.once('ready', resolve));
  }

  #leftOutAmong(paths: string[]): Set<string> {
    try {
      return paths.length ? leftOutAmong(this.folder, this.roots, paths) : new Set();
    } catch {
      // The run that follows meets the same fault, and reports it.
      return new Set();
    }
  }

  #watches(directory: string): boolean {
    const path = `${pathBelow(this.folder, directory)}/`;
    if (path === '/' || path.startsWith('../')) return true;
    const isWatched = this.#isWatched.get(path) ?? !(secretName(basename(path)) || this.#leftOutAmong([path]).size);
    this.#isWatched.set(path, isWatched);
    return isWatched;
  }

  /** Rules can change out of sight, such as git's global ones. */
  #judgeAnew(): void {
    this.#knownLeftOut.clear();
    const unwatched = [...this.#isWatched].flatMap(([path, isWatched]) =>
      isWatched || secretName(basename(path)) ? [] : path,
    );
    const leftOut = this.#leftOutAmong(unwatched);
    for (const path of unwatched.filter((each) => !leftOut.has(each))) {
      this.#isWatched.set(path, true);
      this.#watcher.add(join(this.folder, path.slice(0, -1)));
    }
  }

  #takeChanges(): boolean {
    const touched = [...this.#touched].filter((path) => !this.#knownLeftOut.has(path));
    this.#touched.clear();
    if (touched.some((path) => RULE_FILES.includes(basename(path)))) return true;
    for (const path of this.#leftOutAmong(touched)) this.#knownLeftOut.add(path);
    return touched.some(
      (path) =>
        !this.#knownLeftOut.has(path) &&
        !secretFileName(basename(path), basename(dirname(path))) &&
        !provesOwnOutput(join(this.folder, path)),
    );
  }

  /** Resolves when a burst of changes has ended, or after `atLatestMs` with none. Gives whether there was one. */
  async changed(atLatestMs: number): Promise<boolean> {
    let hasChanged = this.#takeChanges();
    for (const deadline = Date.now() + atLatestMs; !hasChanged && Date.now() < deadline; ) {
      await sleep(QUIET_MS / 2);
      hasChanged = this.#takeChanges();
    }
    for (const deadline = Date.now() + LONGEST_BURST_MS; hasChanged && Date.now() < deadline; ) {
      await sleep(QUIET_MS);
      if (!this.#takeChanges()) break;
    }
    this.#judgeAnew();
    return hasChanged;
  }

  close(): Promise<void> {
    return this.#watcher.close();
  }
}
