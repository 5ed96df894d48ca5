import { sleep } from '../../../shared/async.ts';
import { BridgeError, hasCode } from '../../../shared/errors.ts';
import type { FolderWatcher } from './watch.ts';

/** Also brings back what was deleted in the web app. */
const RESYNC_MS = 300_000;
const RETRY_MS = 3000;
const EXHAUSTED_MS = 60_000;
/** A timer that is set for much longer fires at once. */
const LONGEST_PAUSE_MS = 7 * 86_400_000;

function pauseAskedBy(error: unknown): number | undefined {
  const seconds = error instanceof BridgeError ? error.details.retry_after_seconds : undefined;
  if (typeof seconds === 'number') return Math.min(seconds * 1000, LONGEST_PAUSE_MS);
  return hasCode(error, 'RESOURCE_EXHAUSTED') ? EXHAUSTED_MS : undefined;
}

/** Runs after each change. Only a lost lock ends it, or a first run that fails in a way that waiting cannot mend. */
export async function keepSynced(
  watcher: Pick<FolderWatcher, 'changed'>,
  run: (isRepeat: boolean) => Promise<unknown>,
  report: (error: unknown) => void,
): Promise<never> {
  for (let isRepeat = false, faults = 0; ; isRepeat = true) {
    try {
      await run(isRepeat);
      faults = 0;
      await watcher.changed(RESYNC_MS);
    } catch (error) {
      const pause = pauseAskedBy(error);
      if ((!isRepeat && pause === undefined) || hasCode(error, 'SESSION_UNLOCKED', 'SESSION_LOCKED')) throw error;
      report(error);
      if (pause !== undefined) await sleep(pause);
      const backOff = hasCode(error, 'CONFLICT') ? RESYNC_MS : Math.min(RETRY_MS * 2 ** faults++, RESYNC_MS);
      await watcher.changed(pause ? 0 : backOff);
    }
  }
}
