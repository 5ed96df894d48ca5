import type { Outdater } from '../../../shared/contracts/contract.ts';
import type { LockState } from '../../../shared/contracts/index.ts';
import type { Activity } from '../../../shared/rpc.ts';
import type { Trail } from './trail.ts';

/** What a kept result needs to ask of the session that wants it. */
export interface Asker {
  id: string;
  lent: Set<string>;
  checkLock(notebookId: string | undefined, activity: Activity): Promise<LockState>;
  haveSourcesChanged(revisions: string[], activity: Activity): Promise<boolean>;
}

export interface Earlier {
  startedAt: number;
  trail: Trail;
  /** Its session has started a write since. */
  isOvertaken?: boolean;
}

interface Now {
  session: Asker;
  lock?: LockState;
  activity: Activity;
}

export const IS_OUTDATED: Record<Outdater, (earlier: Earlier, now: Now) => Promise<boolean>> = {
  writes: async ({ isOvertaken }) => isOvertaken === true,
  files: async ({ trail }) => trail.haveFilesChanged?.() ?? false,
  async sources({ startedAt, trail }, { session, lock, activity }) {
    if (lock && lock.sources_changed_at > startedAt) return true;
    // An answer cost quota, so a check that fails does not lose it.
    return trail.sources.length > 0 && session.haveSourcesChanged(trail.sources, activity).catch(() => false);
  },
};
