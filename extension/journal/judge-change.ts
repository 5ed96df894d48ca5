import { BridgeError } from '../../shared/errors.ts';
import type { Change, Listing } from './kind.ts';
import type { Effect } from './records.ts';
import { confirm, type Look, leaveUnknown, reject, type Tracked, wasAccepted, wasRefused } from './tracker.ts';

export function targetOf(kind: Change, intent: unknown, listing: Listing) {
  const id = kind.subject(intent);
  return listing.things.find((thing) => thing.id === id);
}

/** Only then may a change be sent again: it cannot undo what someone did since. */
export async function isAsPrepared(kind: Change, effect: Effect, listing: Listing): Promise<boolean> {
  const target = targetOf(kind, effect.intent, listing);
  return target !== undefined && (await kind.version(target)) === effect.before[0];
}

export async function judgeChange(kind: Change, tracked: Tracked, { store, listing }: Look): Promise<void> {
  const { effect, attempt } = tracked;
  if (effect.state === 'CONFIRMED') return;
  const target = listing && targetOf(kind, effect.intent, listing);
  if (listing && (await kind.isDone(effect.intent, target))) {
    confirm(effect);
    if (!target) await store.save([], { gone: [[effect.place, effect.subject]] });
  } else if (wasRefused(attempt)) reject(effect, attempt?.failure);
  else if (listing && !target)
    reject(effect, new BridgeError('NOT_FOUND', `That ${kind.noun} has been deleted. Call ${kind.listedBy}.`));
  // Google accepts a change that does nothing, so a read that shows the old state outweighs its reply.
  else if (wasAccepted(attempt) && !(listing && (await isAsPrepared(kind, effect, listing)))) confirm(effect);
  else leaveUnknown(tracked);
}
