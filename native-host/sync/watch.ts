import { type FSWatcher, watch } from 'node:fs';
import { sleep } from '../../shared/async.ts';

const QUIET_MS = 400;
const LONGEST_BURST_MS = 10_000;

/** Watches each folder by itself, since a recursive watch would also cover all that is ignored. */
export function watchFolders(folders: string[]) {
  let changedAt = 0;
  const watchers = folders.flatMap((folder): FSWatcher[] => {
    try {
      return [
        watch(folder, (_event, name) => {
          if (!name?.startsWith('.') || name === '.gitignore') changedAt = Date.now();
        })
          .on('error', () => {})
          .unref(),
      ];
    } catch {
      // It is gone, or the system's watches are used up. The run that comes by time still sees it.
      return [];
    }
  });
  /** Resolves when a burst of changes has ended, or after `atLatestMs` with none. */
  return async function changed(atLatestMs: number): Promise<void> {
    for (const deadline = Date.now() + atLatestMs; !changedAt && Date.now() < deadline; ) await sleep(QUIET_MS / 2);
    for (const deadline = Date.now() + LONGEST_BURST_MS; Date.now() < Math.min(changedAt + QUIET_MS, deadline); )
      await sleep(QUIET_MS / 2);
    for (const watcher of watchers) watcher.close();
  };
}
