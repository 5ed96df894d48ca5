import { BridgeError, errorBody } from '../../shared/errors.ts';
import type { Change, Creation, Evidence, Kind, Listing, Place, Thing } from './kind.ts';
import { hasCopyOut, isInDoubt, type Write } from './records.ts';
import type { Store } from './store.ts';
import type { Match, Sighting } from './verdict.ts';

/** An older object can come to look like ours by being renamed, or by joining a list of recent ones. */
const NEW_WITHIN_MS = 60_000;

/** One read of the notebook, and what is needed to make sense of it. */
export interface Look {
  store: Store;
  place: Place;
  listing: Listing;
}

export function noRoom(noun: string, { things, limit }: Listing, wanted: number): BridgeError | undefined {
  if (limit === undefined || things.length + wanted <= limit) return undefined;
  return new BridgeError(
    'RESOURCE_EXHAUSTED',
    `There is no room for ${wanted} more: ${things.length} of this account's limit of ${limit} ${noun}s are in use. Delete some, or add fewer.`,
  );
}

export function thingWithId<T extends Thing>(listing: Listing<T> | undefined, id: string | undefined): T | undefined {
  return listing?.things.find((thing) => thing.id === id);
}

async function evidenceFor(kind: Creation, { intent }: Write, thing: Thing, place: Place): Promise<Evidence> {
  return kind.evidence?.(intent, thing, place).catch(() => 'unreadable' as const) ?? 'likeness';
}

function matchOf(kind: Creation, { intent }: Write, thing: Thing, evidence: Evidence): Match {
  const ghost = kind.ghost?.(intent, thing);
  return {
    id: thing.id,
    createdAt: thing.createdAt,
    evidence,
    failure: ghost && errorBody(ghost),
    isUnfinished: kind.isUnfinished?.(intent, thing),
  };
}

/** A likeness gives way to another open write whose very content the object holds. */
async function holdsAnothersContent(kind: Creation, write: Write, thing: Thing, look: Look): Promise<boolean> {
  for (const other of await look.store.openAbout(write.place, write.subject)) {
    if (other.id === write.id || other.objectId || !isInDoubt(other) || !kind.resembles(other.intent, thing)) continue;
    if ((await evidenceFor(kind, other, thing, look.place)) === 'content') return true;
  }
  return false;
}

async function newLookAlikes(kind: Creation, write: Write, own: Thing | undefined, look: Look): Promise<Match[]> {
  const matches: Match[] = [];
  for (const thing of look.listing.things) {
    if (thing.id === write.objectId || !kind.resembles(write.intent, thing)) continue;
    const isOld = (thing.createdAt ?? Number.POSITIVE_INFINITY) < write.createdAt - NEW_WITHIN_MS;
    if (isOld || write.before.includes(thing.id) || (await look.store.claim(write.place, thing.id))) continue;
    const evidence = await evidenceFor(kind, write, thing, look.place);
    if (evidence === 'likeness' && (await holdsAnothersContent(kind, write, thing, look))) continue;
    matches.push({ ...matchOf(kind, write, thing, evidence), isCopy: own && (kind.isCopy?.(thing, own) ?? true) });
  }
  return matches.sort((a, b) => (a.createdAt ?? 0) - (b.createdAt ?? 0));
}

async function sightCreation(kind: Creation, write: Write, named: Thing | undefined, look: Look): Promise<Sighting> {
  const own = thingWithId(look.listing, write.objectId) ?? named;
  const evidence = own && write.step === 'created' ? await evidenceFor(kind, write, own, look.place) : 'content';
  const full = noRoom(kind.noun, look.listing, 1);
  const leftOut = kind.leftOut?.(write.intent);
  return {
    of: 'creation',
    own: own && matchOf(kind, write, own, evidence),
    others: write.state === 'CONFIRMED' && !hasCopyOut(write) ? [] : await newLookAlikes(kind, write, own, look),
    noRoom: full && errorBody(full),
    leftOut: leftOut && errorBody(leftOut),
  };
}

export async function isUntouched(kind: Change, { intent, before }: Write, target: Thing): Promise<boolean> {
  return `${await kind.observe(intent, target)}` === `${before}`;
}

async function sightChange(kind: Change, write: Write, { listing }: Look): Promise<Sighting> {
  const target = thingWithId(listing, write.subject);
  if (await kind.isDone(write.intent, target, write.before)) return { of: 'change', target: 'done' };
  if (!target) return { of: 'change', target: 'gone' };
  return { of: 'change', target: (await isUntouched(kind, write, target)) ? 'untouched' : 'changed' };
}

/** Gathers what a listing shows of a write, and decides nothing. `named` is what Google's reply said was made. */
export function sight(kind: Kind, write: Write, named: Thing | undefined, look: Look): Promise<Sighting> {
  return kind.type === 'creation' ? sightCreation(kind, write, named, look) : sightChange(kind, write, look);
}
