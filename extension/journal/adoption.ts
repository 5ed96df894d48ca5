import { googleTime } from '../google/clock.ts';
import type { Creation, Kind } from './kind.ts';
import { isInDoubt, isOpen, isUnresolved, type Write } from './records.ts';
import { type Look, thingWithId } from './sighting.ts';

export const LISTING_LAG_MS = 120_000;
const ADOPTED_FOR_MS = 15 * 60_000;
/** Google's time is known to the second, so after a restart a fresh stamp can lie just ahead. */
const CLOCK_GRAIN_MS = 5000;

/** A time that has not come yet was stamped by a wrong clock, and is not recent. */
export function isRecent(time: number | undefined, withinMs: number): boolean {
  const age = googleTime() - (time ?? Number.NEGATIVE_INFINITY);
  return age > -CLOCK_GRAIN_MS && age < withinMs;
}

async function existsUnlisted(kind: Creation, write: Write, id: string, { store, place }: Look): Promise<boolean> {
  if (isRecent(write.unlistedAt, LISTING_LAG_MS)) return (await store.claim(write.place, id)) !== undefined;
  return kind.exists?.(id, place) ?? false;
}

/** What has become of a confirmed write's object. */
export async function standingOf(kind: Kind, write: Write, look: Look) {
  const { intent, objectId = write.subject } = write;
  const thing = thingWithId(look.listing, objectId);
  if (kind.type === 'change') {
    if (await kind.isDone(intent, thing, write.before)) return 'as made';
    if (!thing) return 'deleted';
    return kind.isCumulative ? 'moved on' : 'spent';
  }
  if (thing) return (await kind.standing?.(intent, thing)) ?? 'as made';
  return (await existsUnlisted(kind, write, objectId, look)) ? 'as made' : 'deleted';
}

export function mayBeRetried(write: Write): boolean {
  return isOpen(write) || isRecent(write.returnedAt, ADOPTED_FOR_MS);
}

async function isAdoptable(kind: Kind, write: Write, look: Look): Promise<boolean> {
  if (!mayBeRetried(write)) return false;
  const standing = await standingOf(kind, write, look);
  return standing === 'as made' || (standing === 'moved on' && write.returnedAt === undefined);
}

/** Agents retry under fresh keys, and late. Of the identical writes, oldest first, this is the one that a retry means. */
export async function adopt(kind: Kind, identical: Write[], look: Look): Promise<Write | undefined> {
  const unresolved = identical.find(isUnresolved);
  if (unresolved) return unresolved;
  for (const write of identical.toReversed()) {
    if (write.state === 'CONFIRMED' && (await isAdoptable(kind, write, look))) return write;
  }
  return identical.findLast(isInDoubt);
}

/** A write whose object was deleted is not adopted, but its second copy may still be there, and nobody has been told. */
export function untoldDuplicates(identical: Write[], { listing }: Look): string[] | undefined {
  const untold = identical.flatMap(({ returnedAt, duplicates = [] }) => (returnedAt === undefined ? duplicates : []));
  const listed = [...new Set(untold)].filter((id) => thingWithId(listing, id));
  return listed.length ? listed : undefined;
}
