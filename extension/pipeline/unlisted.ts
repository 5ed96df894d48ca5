import { googleTime } from '../google/clock.ts';
import { isRecent, LISTING_LAG_MS } from '../journal/adoption.ts';
import type { Kind, Thing } from '../journal/kind.ts';
import type { PlaceKey } from '../journal/records.ts';
import { openJournal } from './open-journal.ts';

/** What we have just made and Google's listing does not show yet. */
export async function unlisted<Intent>(kind: Pick<Kind<Intent>, 'name' | 'subject'>, place: PlaceKey, listed: Thing[]) {
  const { store } = await openJournal();
  const found: { id: string; intent: Intent }[] = [];
  const recent = await store.unlistedSince(place, googleTime() - LISTING_LAG_MS);
  for (const { kind: name, state, objectId: id, intent, unlistedAt } of recent) {
    if (!isRecent(unlistedAt, LISTING_LAG_MS)) continue;
    if (name !== kind.name || state !== 'CONFIRMED' || !id || listed.some((thing) => thing.id === id)) continue;
    if (await store.claim(place, id)) found.push({ id, intent: intent as Intent });
  }
  return found;
}
