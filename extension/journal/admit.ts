import { BridgeError } from '../../shared/errors.ts';
import { notInNotebook } from '../policy/not-in-notebook.ts';
import { targetOf } from './judge-change.ts';
import { noRoom } from './judge-creation.ts';
import type { Item, Kind, Listing, Place } from './kind.ts';
import { type Effect, isOver, isUnresolved } from './records.ts';
import type { Store } from './store.ts';

export const LISTING_LAG_MS = 120_000;

/** Agents retry under fresh keys. So an identical effect that is unresolved or recent stands for a new one, under any key. */
export function earlierTwin(kind: Kind, history: Effect[], fingerprint: string): Effect | undefined {
  const live = history.filter((effect) => !isOver(effect));
  const unresolved = live.find((effect) => effect.fingerprint === fingerprint && isUnresolved(effect));
  // After a different change of ours, making the first one again is no retry.
  const latest = kind.type === 'change' ? live.at(-1) : live.findLast((effect) => effect.fingerprint === fingerprint);
  return unresolved ?? (latest?.fingerprint === fingerprint ? latest : undefined);
}

export async function isStillThere(kind: Kind, effect: Effect, listing: Listing, store: Store): Promise<boolean> {
  if (kind.type === 'change' || !effect.objectId) return true;
  const thing = listing.things.find(({ id }) => id === effect.objectId);
  if (thing) return kind.isAdoptable?.(effect.intent, thing) ?? true;
  const mayLag = Date.now() - (effect.unlistedAt ?? 0) < LISTING_LAG_MS;
  return mayLag && (await store.claim(effect.place, effect.objectId)) !== undefined;
}

/** Refuses before anything is journalled, and gives what PREPARED stores for each item. */
export async function admit(
  kind: Kind,
  items: Item[],
  listing: Listing,
  store: Store,
  place: Place,
): Promise<string[][]> {
  if (kind.type === 'creation') {
    const full = items.length > 0 && noRoom(kind.noun, listing, items.length);
    if (full) throw full;
    return items.map(({ intent }) =>
      listing.things.filter((thing) => kind.resembles(intent, thing)).map(({ id }) => id),
    );
  }
  return Promise.all(
    items.map(async ({ intent }) => {
      const target = targetOf(kind, intent, listing);
      if (!target) throw notInNotebook(kind.noun, kind.subject(intent), kind.listedBy);
      if (
        !place.may.delete &&
        !kind.isOurs?.(target) &&
        !(await store.claim([place.account, place.notebookId], target.id))?.isOurs
      ) {
        throw new BridgeError(
          'ALLOWLIST_DENIED',
          `The ${kind.noun} ${target.id} was not made through this bridge, so changing it needs the grant "delete". Ask the user to give it on the extension's notebooks page.`,
        );
      }
      return [await kind.version(target)];
    }),
  );
}
