import type { Outdater } from '../../shared/operations/contract.ts';
import type { LockState } from '../../shared/operations/session.ts';
import type { Activity } from '../../shared/rpc.ts';
import type { Session } from './session.ts';
import type { Trail } from './trail.ts';

export interface Earlier {
  startedAt: number;
  trail: Trail;
  /** Its session has started a write since. */
  isOvertaken?: boolean;
}

interface Now {
  session: Session;
  lock?: LockState;
  activity: Activity;
}

export const IS_OUTDATED: Record<Outdater, (earlier: Earlier, now: Now) => Promise<boolean>> = {
  writes: async ({ isOvertaken }) => isOvertaken === true,
  files: async ({ trail }) => trail.haveFilesChanged?.() ?? false,
  async sources({ startedAt, trail }, { session, lock, activity }) {
    if (lock && lock.sources_changed_at > startedAt) return true;
    if (!trail.sources.length) return false;
    // An answer cost quota, so a check that fails does not lose it.
    const check = await session.send('check_sources', { revisions: trail.sources }, activity).catch(() => undefined);
    return check?.unchanged === false;
  },
};
