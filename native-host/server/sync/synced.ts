import type { SyncListing } from '../../../shared/contracts/index.ts';
import { parseSyncTitle, type SyncTitle } from '../../../shared/sync-title.ts';

/** A source with a title of a sync's form. */
export interface Synced extends SyncTitle {
  id: string;
  status: string;
  /** As the notebook shows it. */
  listedAs: string;
  /** Higher for a newer source. Every run sees the same order. */
  rank: number;
  /** The journal knows that the bridge made it. */
  isOurs: boolean;
  /** Its title has no check, and the journal knows it under that very title. */
  isOnRecord: boolean;
}

/** Oldest first. */
export function syncedIn({ sources }: SyncListing): Synced[] {
  return sources.flatMap(({ id, title, status, is_ours = false, made_as }, rank) => {
    const parsed = parseSyncTitle(title);
    const isOnRecord = parseSyncTitle(made_as ?? '')?.title === parsed?.title;
    const wasRenamed = made_as !== undefined && !isOnRecord;
    if (!parsed || wasRenamed) return [];
    return {
      ...parsed,
      id,
      status,
      rank,
      isOurs: is_ours,
      isOnRecord,
      listedAs: title,
    };
  });
}

export function holdsContent({ status }: Synced): boolean {
  return status !== 'failed' && status !== 'pending';
}

/** A row may have no status at all, and such a row never gets one. */
export function isReady({ status }: Synced): boolean {
  return status === 'ready' || status === 'unknown';
}
