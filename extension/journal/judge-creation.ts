import { BridgeError, hasCode } from '../../shared/errors.ts';
import type { Creation, Listing, Thing } from './kind.ts';
import type { Effect } from './records.ts';
import {
  type Attempt,
  confirm,
  type Look,
  leaveUnknown,
  reject,
  type Tracked,
  wasAccepted,
  wasRefused,
} from './tracker.ts';

const CLOCK_GRAIN_MS = 1;

interface Match {
  thing: Thing;
  /** False while its content cannot be read. */
  isCertain: boolean;
}

export function noRoom(noun: string, { things, limit }: Listing, wanted: number): BridgeError | undefined {
  if (limit === undefined || things.length + wanted <= limit) return undefined;
  return new BridgeError(
    'RESOURCE_EXHAUSTED',
    `There is no room for ${wanted} more: ${things.length} of this account's limit of ${limit} ${noun}s are in use. Delete some, or add fewer.`,
  );
}

/** What is new since PREPARED, looks like this effect and belongs to no record. Oldest first. */
async function newMatches(kind: Creation, effect: Effect, listing: Listing, { store, place }: Look): Promise<Match[]> {
  const matches: Match[] = [];
  for (const thing of listing.things) {
    if (thing.id === effect.objectId || !kind.resembles(effect.intent, thing) || effect.before.includes(thing.id))
      continue;
    if (await store.claim(effect.place, thing.id)) continue;
    const same = kind.hasContent ? await kind.hasContent(effect.intent, thing, place).catch(() => undefined) : true;
    if (same !== false) matches.push({ thing, isCertain: same === true });
  }
  return matches.sort((a, b) => (a.thing.createdAt ?? 0) - (b.thing.createdAt ?? 0));
}

/** Removes what the write itself left over. Gives false if it is still there. */
async function remove(
  kind: Creation,
  effect: Effect,
  things: Thing[],
  { store, place, listing }: Look,
): Promise<boolean> {
  if (!kind.remove || !place.may.write) return false;
  const ids = things.map(({ id }) => id);
  try {
    await (await place.identify()).newSender().send(kind.remove(place.notebookId, ids));
  } catch {
    const left = await kind.read(place).catch(() => listing);
    if (left?.things.some(({ id }) => ids.includes(id))) return false;
  }
  if (listing) listing.things = listing.things.filter(({ id }) => !ids.includes(id));
  await store.save([], { gone: ids.map((id) => [effect.place, id]) });
  return true;
}

async function fail(kind: Creation, effect: Effect, leftovers: Thing[], error: BridgeError, look: Look): Promise<void> {
  const removed = await remove(kind, effect, leftovers, look);
  const note = removed ? '' : ` Its failed row is still in the notebook: ${leftovers.map(({ id }) => id).join(', ')}.`;
  reject(effect, new BridgeError(error.code, error.message + note));
  Object.assign(effect, { objectId: undefined, failedForGood: true });
}

/** Chrome sends one extra copy at most, and that one was made before its connection died. Anything else may be someone's own. */
function isChromesCopy(
  kind: Creation,
  effect: Effect,
  others: Match[],
  own: Thing,
  attempt: Attempt | undefined,
): boolean {
  const [twin, third] = others;
  if (attempt?.resent !== 'yes' || !attempt.thing || !twin?.isCertain || third) return false;
  const lead = (own.createdAt ?? Number.POSITIVE_INFINITY) - (twin.thing.createdAt ?? 0);
  return (
    lead > Math.max(attempt.reconnectMs - CLOCK_GRAIN_MS, CLOCK_GRAIN_MS / 2) &&
    Boolean(kind.isCopy?.(effect.intent, twin.thing, own))
  );
}

export async function claim(
  kind: Creation,
  effect: Effect,
  thing: Thing,
  isOurs: boolean,
  { store }: Pick<Look, 'store'>,
): Promise<void> {
  effect.objectId = thing.id;
  effect.step = kind.isUnfinished?.(effect.intent, thing) ? 'created' : undefined;
  await store.save([effect], { claims: [{ place: effect.place, objectId: thing.id, isOurs }] });
}

function judgeAbsence(kind: Creation, tracked: Tracked, listing: Listing): void {
  const { effect, attempt } = tracked;
  // Google gives a full notebook the same status as a malformed call, or leaves the item out of its reply.
  const turnedAway = attempt?.resent === 'no' && (wasAccepted(attempt) || hasCode(attempt.failure, 'INVALID_ARGUMENT'));
  const full = turnedAway ? noRoom(kind.noun, listing, 1) : undefined;
  if (full) reject(effect, full);
  else if (effect.step === 'created')
    reject(effect, new BridgeError('NOT_FOUND', `The ${kind.noun} was deleted before it was complete. Call again.`));
  else if (effect.objectId) confirm(effect);
  else if (wasRefused(attempt)) reject(effect, attempt?.failure);
  else leaveUnknown(tracked);
}

function judgeBlind(tracked: Tracked): void {
  const { effect, attempt } = tracked;
  if (wasRefused(attempt)) reject(effect, attempt?.failure);
  else if (attempt?.thing && attempt.resent === 'no' && effect.step !== 'created') confirm(effect);
  else leaveUnknown(tracked);
}

export async function judgeCreation(kind: Creation, tracked: Tracked, look: Look): Promise<void> {
  const { effect, attempt } = tracked;
  const { listing } = look;
  if (kind.listingLags && effect.state !== 'CONFIRMED')
    effect.unlistedAt =
      listing?.things.some(({ id }) => id === effect.objectId) || !attempt?.thing ? undefined : Date.now();
  if (!listing) return effect.state === 'CONFIRMED' ? undefined : judgeBlind(tracked);

  const ghostOf = (thing: Thing) => kind.ghost?.(effect.intent, thing);
  let own = listing.things.find(({ id }) => id === effect.objectId) ?? attempt?.thing;
  const found = effect.state === 'CONFIRMED' ? [] : await newMatches(kind, effect, listing, look);
  const ghosts = [own, ...found.map(({ thing }) => thing)].filter((thing): thing is Thing =>
    Boolean(thing && ghostOf(thing)),
  );
  let others = found.filter(({ thing }) => !ghosts.includes(thing));
  const [ghost] = ghosts;
  const failure = ghost && ghostOf(ghost);
  if (own === ghost) own = undefined;
  if (failure && !own && !others.length) return fail(kind, effect, ghosts, failure, look);
  if (effect.state === 'CONFIRMED') return;
  if (failure && attempt?.resent === 'yes') await remove(kind, effect, ghosts, look);

  if (!own && (!effect.objectId || failure)) {
    own = others.find(({ isCertain }) => isCertain)?.thing;
    // Among several, or after a refusal, the match may be someone else's. It confirms the write and gives no right to delete it.
    if (own) await claim(kind, effect, own, others.length === 1 && !wasRefused(attempt), look);
    others = others.filter(({ thing }) => thing !== own);
  }
  if (!own) return others.length && !effect.objectId ? leaveUnknown(tracked) : judgeAbsence(kind, tracked, listing);

  const copyMayYetShow = attempt?.resent === 'yes' && !look.isLast && !others.some(({ isCertain }) => isCertain);
  if (
    isChromesCopy(kind, effect, others, own, attempt) &&
    (await remove(
      kind,
      effect,
      others.map(({ thing }) => thing),
      look,
    ))
  )
    others = [];
  effect.duplicates = others.length ? others.map(({ thing }) => thing.id) : undefined;

  if (effect.step === 'created' && !kind.isUnfinished?.(effect.intent, own)) effect.step = 'finished';
  if (effect.step === 'created' && tracked.abandoned) return fail(kind, effect, [own], tracked.abandoned, look);
  if (effect.step === 'created' || copyMayYetShow) leaveUnknown(tracked);
  else confirm(effect);
}
