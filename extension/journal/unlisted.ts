import { LISTING_LAG_MS } from './admit.ts';
import type { Kind, Thing } from './kind.ts';
import { openJournal } from './open.ts';
import type { PlaceKey } from './records.ts';

const REQUESTS_READ = 50;

/** What we have just made and Google's listing does not show yet. */
export async function unlisted<Intent>(kind: Pick<Kind<Intent>, 'name' | 'subject'>, place: PlaceKey, listed: Thing[]) {
  const { store } = await openJournal();
  const requests = await store.recentRequests(
    place,
    Number.POSITIVE_INFINITY,
    REQUESTS_READ,
    Date.now() - LISTING_LAG_MS,
  );
  const effects = await store.effects([...new Set(requests.flatMap(({ effectIds }) => effectIds))]);
  const found: { id: string; intent: Intent }[] = [];
  for (const { kind: name, state, objectId: id, intent, wasUnlisted } of effects) {
    if (name !== kind.name || state !== 'CONFIRMED' || !wasUnlisted || !id || listed.some((thing) => thing.id === id))
      continue;
    if (await store.claim(place, id)) found.push({ id, intent: intent as Intent });
  }
  return found;
}
