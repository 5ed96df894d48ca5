import { wrapped } from '../../shared/errors.ts';
import { googleTime } from '../google/clock.ts';
import type { Change, Creation, Kind, Listing, Place, Thing } from './kind.ts';
import type { Claim, Write } from './records.ts';
import { sight, thingWithId } from './sighting.ts';
import type { Store } from './store.ts';
import { type Attempt, type Case, verdict } from './verdict.ts';

/** An attempt, with what its reply said was made or changed. */
export type Answered = Attempt & { thing?: Thing };

export interface Settling {
  store: Store;
  place: Place;
  /** Absent when the read failed. */
  listing?: Listing;
  attempts?: Map<Write, Answered>;
  /** Another look follows in this call. */
  looksAgain?: boolean;
}

export function update(write: Write, changes: Partial<Write>): Write {
  const hasMoved = (changes.state ?? write.state) !== write.state;
  return Object.assign(write, changes, hasMoved && { updatedAt: googleTime() });
}

export async function claimOn(kind: Kind, write: Write, thing: Thing, isKnown: boolean): Promise<Claim> {
  const isOurs = isKnown && !write.isForPerson;
  return { place: write.place, objectId: thing.id, isOurs, wrote: isOurs ? await kind.summarise?.(thing) : undefined };
}

/** Gives false if they are still there. */
async function remove(kind: Creation, ids: string[], { place, listing }: Settling): Promise<boolean> {
  if (!kind.remove || !place.may.write) return false;
  try {
    await (await place.identify()).newSender().send(kind.remove(place.notebookId, ids));
  } catch {
    const left = await kind.read(place).catch(() => listing);
    if (left?.things.some(({ id }) => ids.includes(id))) return false;
  }
  if (listing) listing.things = listing.things.filter(({ id }) => !ids.includes(id));
  return true;
}

async function cleanUp(kind: Creation, write: Write, ids: string[], settling: Settling): Promise<void> {
  if (await remove(kind, ids, settling)) {
    const left = write.duplicates?.filter((id) => !ids.includes(id));
    write.duplicates = left?.length ? left : undefined;
    await settling.store.save([write], { gone: ids.map((id) => [write.place, id]) });
  } else if (write.state === 'REJECTED' && write.error) {
    await settling.store.save([update(write, { error: wrapped('failed_rows_left', write.error, { ids }) })]);
  }
}

/** Stores a change that has been made, with what that means for the claim on its target. */
async function recordChange(kind: Change, write: Write, echo: Thing | undefined, store: Store): Promise<void> {
  const { place, subject: objectId, claimAfter } = write;
  if (!claimAfter) return store.save([write], { gone: [[place, objectId]] });
  const claim = (await store.claim(place, objectId)) ?? { place, objectId, isOurs: false };
  // The echo is what Google really stored.
  const wrote = claimAfter.wrote && echo ? await kind.summarise?.(echo) : claimAfter.wrote;
  const isEdited = claim.isEdited || claimAfter.isEdited;
  return store.save([write], { claims: [{ ...claim, wrote: wrote ?? claim.wrote, isEdited }] });
}

async function settleOne(kind: Kind, write: Write, settling: Settling): Promise<Case> {
  const { store, place, listing, attempts, looksAgain } = settling;
  const attempt = attempts?.get(write);
  const sighting = listing && (await sight(kind, write, attempt?.thing, { store, place, listing }));
  const decided = verdict({ write, attempt, sighting, now: googleTime(), isLast: !looksAgain });
  if (!Object.keys(decided.changes).length) return decided.case;
  update(write, decided.changes);
  if (kind.type === 'change') {
    await (write.state === 'CONFIRMED' ? recordChange(kind, write, attempt?.thing, store) : store.save([write]));
    return decided.case;
  }
  const listed = thingWithId(listing, write.objectId);
  write.unlistedAt = kind.listingLags && attempt?.thing && !listed ? googleTime() : undefined;
  const claimed = decided.claim && thingWithId(listing, decided.claim.objectId);
  const claims = claimed ? [await claimOn(kind, write, claimed, decided.claim?.isOurs === true)] : [];
  await store.save([write], { claims });
  if (decided.remove) await cleanUp(kind, write, decided.remove, settling);
  return decided.case;
}

/** Carries out the verdict on each write. Nothing is sent but the removal of a write's own leftovers. */
export async function settle(kind: Kind, writes: Write[], settling: Settling): Promise<Map<Write, Case>> {
  const cases = new Map<Write, Case>();
  const bySubject = new Map<string, Promise<unknown>>();
  for (const write of writes) {
    // One at a time within a subject, so that two writes cannot claim the same object.
    const earlier = bySubject.get(write.subject) ?? Promise.resolve();
    bySubject.set(
      write.subject,
      earlier.then(async () => cases.set(write, await settleOne(kind, write, settling))),
    );
  }
  await Promise.all(bySubject.values());
  return cases;
}
