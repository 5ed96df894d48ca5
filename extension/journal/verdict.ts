import { BridgeError, type ErrorBody, errorBody } from '../../shared/errors.ts';
import type { Trace } from '../google/resend.ts';
import type { Evidence } from './kind.ts';
import { isOver, type Write } from './records.ts';

/** How long after it was sent a request is taken to be able to land. */
const LANDS_WITHIN_MS = 10 * 60_000;
/** Google's servers do not all tell the same time. */
const CLOCK_SLACK_MS = 60_000;
const CLOCK_GRAIN_MS = 1;

/** What became of a request. It dies with the worker, and then only reads can tell. */
export interface Attempt extends Trace {
  /** `refused` is known to have changed nothing, `throttled` probably has not, and `lost` may have done anything. */
  fate: 'accepted' | 'refused' | 'throttled' | 'lost';
  error?: ErrorBody;
  /** Google refused the second step for good. */
  abandoned?: ErrorBody;
}

/** An object in a listing that has to do with a creation. */
export interface Match {
  id: string;
  createdAt?: number;
  evidence: Evidence;
  /** It is the row that a failed add leaves. */
  failure?: ErrorBody;
  isUnfinished?: boolean;
  /** It is the same in every way as the object that the reply named. */
  isCopy?: boolean;
}

/** What a listing shows of one write. */
export type Sighting =
  | {
      of: 'creation';
      own?: Match;
      /** Look-alikes that were not there before and belong to no other write. Oldest first. */
      others: Match[];
      noRoom?: ErrorBody;
      /** What it means if Google answers and makes no row. */
      leftOut?: ErrorBody;
    }
  | { of: 'change'; target: 'done' | 'untouched' | 'changed' | 'gone' };
type Creations = Extract<Sighting, { of: 'creation' }>;

export interface Facts {
  write: Write;
  attempt?: Attempt;
  /** Absent when the read failed. */
  sighting?: Sighting;
  now: number;
  /** No further look follows in this call. */
  isLast: boolean;
}

export type Case =
  // Confirmed
  | 'named by the reply'
  | 'holds our content'
  | 'only looks alike'
  | 'done'
  // Rejected
  | 'refused'
  | 'throttled'
  | 'no room'
  | 'failed at Google'
  | 'only reserved'
  | 'taken over'
  | 'deleted meanwhile'
  // Still open
  | 'unfinished'
  | 'twin may show'
  | 'target untouched'
  | 'not seen';

export interface Verdict {
  case: Case;
  /** To the write's record. */
  changes: Partial<Write>;
  claim?: { objectId: string; isOurs: boolean };
  /** Ids of what the write itself left over. */
  remove?: string[];
}

function confirmed(name: Case, changes: Partial<Write> = {}): Verdict {
  return { case: name, changes: { ...changes, state: 'CONFIRMED', error: undefined } };
}

function rejected(name: Case, error: ErrorBody | undefined, changes: Partial<Write> = {}): Verdict {
  return { case: name, changes: { ...changes, state: 'REJECTED', error } };
}

/** Absence proves nothing, so this is where a write stays until it is seen. One that was given up on stays so. */
function open(name: Case, { write, attempt }: Facts, changes: Partial<Write> = {}): Verdict {
  if (isOver(write)) return { case: name, changes: {} };
  return { case: name, changes: { ...changes, state: 'UNKNOWN', error: attempt?.error ?? write.error } };
}

function because(...reason: ConstructorParameters<typeof BridgeError>): ErrorBody {
  return errorBody(new BridgeError(...reason));
}

function notSeen(facts: Facts): Verdict {
  const { write, attempt } = facts;
  if (!write.wasThrottled || isOver(write)) return open('not seen', facts);
  return rejected('throttled', attempt?.error ?? write.error, { mayYetLand: true });
}

function idsOf(matches: Match[]): string[] | undefined {
  return matches.length ? matches.map(({ id }) => id) : undefined;
}

function cameWithRequest({ createdAt }: Match, { write, now }: Facts): boolean {
  const delay = (createdAt ?? now) - (write.sentAt ?? write.createdAt);
  return delay > -CLOCK_SLACK_MS && delay < LANDS_WITHIN_MS;
}

/** An object whose content differs is named too once two copies went out, since one may have been edited or left empty. */
function possibleDuplicates(others: Match[], { write, attempt }: Facts): Match[] {
  const sentTwice = attempt?.resent === 'yes' || write.mayYetLand;
  return others.filter(({ evidence, failure }) => !failure && (sentTwice || evidence !== 'different'));
}

function failedRowsOfOurs(others: Match[], facts: Facts): Match[] {
  return others.filter((match) => match.failure && match.evidence === 'content' && cameWithRequest(match, facts));
}

function failed(error: ErrorBody, ours: Match[]): Verdict {
  const changes = { objectId: undefined, step: undefined, failedForGood: true, mayYetLand: undefined };
  return { ...rejected('failed at Google', error, changes), remove: idsOf(ours) };
}

/** Chrome sends one extra copy at most, and that one was made before its connection died. Anything else may be someone's own. */
function chromesCopy(own: Match, others: Match[], attempt: Attempt | undefined): Match | undefined {
  const [twin, third] = others.filter(({ evidence, failure }) => !failure && evidence !== 'different');
  if (attempt?.resent !== 'yes' || attempt.fate !== 'accepted' || third) return undefined;
  if (twin?.evidence !== 'content' || !twin.isCopy) return undefined;
  const lead = (own.createdAt ?? Number.POSITIVE_INFINITY) - (twin.createdAt ?? 0);
  return lead > Math.max(attempt.reconnectMs - CLOCK_GRAIN_MS, CLOCK_GRAIN_MS / 2) ? twin : undefined;
}

function twinMayShow(others: Match[], { attempt, isLast }: Facts): boolean {
  const hasShown = others.some(({ evidence }) => evidence === 'content' || evidence === 'likeness');
  return attempt?.resent === 'yes' && !isLast && !hasShown;
}

function withLateCopies(others: Match[], facts: Facts): Verdict {
  const { duplicates = [] } = facts.write;
  const late = possibleDuplicates(others, facts).filter(
    (match) => cameWithRequest(match, facts) && !duplicates.includes(match.id),
  );
  return { case: 'done', changes: late.length ? { duplicates: [...duplicates, ...late.map(({ id }) => id)] } : {} };
}

/** The write has its object already. */
function ofOwnObject(objectId: string, { own, others }: Creations, facts: Facts): Verdict {
  const { write, attempt } = facts;
  if (own?.failure) return failed(own.failure, write.isGuess ? [] : [own]);
  if (write.state === 'CONFIRMED') return withLateCopies(others, facts);
  const awaitsContent = write.step === 'created';
  const noObject = { objectId: undefined, step: undefined };
  if (!own && awaitsContent)
    return rejected('deleted meanwhile', because('NOT_FOUND', 'It was deleted before it was complete.'), noObject);
  const duplicates = idsOf(possibleDuplicates(others, facts));
  // A listing can lag behind the reply.
  if (!own) return confirmed('named by the reply', { duplicates });

  const twin = chromesCopy(own, others, attempt);
  const leftovers = attempt?.resent === 'yes' ? failedRowsOfOurs(others, facts) : [];
  const remove = idsOf(twin ? [twin, ...leftovers] : leftovers);
  if (awaitsContent && own.isUnfinished) {
    if (attempt?.abandoned) return failed(attempt.abandoned, [own]);
    return { ...open('unfinished', facts, { duplicates }), remove };
  }
  if (awaitsContent && own.evidence === 'different') {
    const error = because(
      'CONFLICT',
      `Someone wrote in ${objectId} before it had its content, and that was kept. Call again to make another.`,
    );
    return { ...rejected('taken over', error, noObject), claim: { objectId, isOurs: false } };
  }
  if (twinMayShow(others, facts)) return { ...open('twin may show', facts, { duplicates }), remove };
  const claim = awaitsContent ? { objectId, isOurs: true } : undefined;
  return { ...confirmed('named by the reply', { duplicates, step: write.step && 'finished' }), claim, remove };
}

function matched(name: Case, match: Match, isOurs: boolean, others: Match[], facts: Facts): Verdict {
  const rest = possibleDuplicates(others, facts).filter((other) => other !== match);
  return {
    ...confirmed(name, { objectId: match.id, isGuess: !isOurs || undefined, duplicates: idsOf(rest) }),
    claim: { objectId: match.id, isOurs },
    remove: facts.attempt?.resent === 'yes' ? idsOf(failedRowsOfOurs(others, facts)) : undefined,
  };
}

/** A look-alike that cannot be read yet may be this write, so even a throttled one waits. A person's release stands. */
function mayHaveShown(unreadable: Match[], { write, attempt }: Facts): Verdict {
  if (write.state === 'RELEASED') return { case: 'not seen', changes: { duplicates: idsOf(unreadable) } };
  return { case: 'not seen', changes: { state: 'UNKNOWN', error: attempt?.error ?? write.error } };
}

/** No reply named an object, so the listing alone must tell. */
function ofLookAlikes({ others, noRoom, leftOut }: Creations, facts: Facts): Verdict {
  const { attempt } = facts;
  const whole = others.filter(({ failure, isUnfinished }) => !failure && !isUnfinished);
  const [same, alsoSame] = whole.filter(({ evidence }) => evidence === 'content');
  if (same) return matched('holds our content', same, !alsoSame && cameWithRequest(same, facts), others, facts);
  const unreadable = whole.filter(({ evidence }) => evidence === 'unreadable');
  if (unreadable.length) return mayHaveShown(unreadable, facts);

  const timely = others.filter((match) => match.evidence !== 'different' && cameWithRequest(match, facts));
  const alike = timely.find((match) => whole.includes(match));
  if (alike) return matched('only looks alike', alike, false, others, facts);
  const failure = timely.find((match) => match.failure)?.failure;
  if (failure) return failed(failure, failedRowsOfOurs(others, facts));
  // It may be someone else's, so it is never filled in. None of our content has left yet, so starting anew repeats nothing.
  const reserved = timely.find(({ isUnfinished }) => isUnfinished);
  if (reserved) {
    const error = because(
      'UPSTREAM_UNAVAILABLE',
      `Google's reply was lost before the content was sent, which may have left the empty row ${reserved.id}. Call again.`,
    );
    return rejected('only reserved', error, { mayYetLand: true });
  }
  // Google gives a full notebook the same status as a malformed call, or leaves the item out of its reply.
  const wasLeftOut = attempt?.fate === 'accepted' || attempt?.error?.code === 'INVALID_ARGUMENT';
  if (!wasLeftOut || attempt?.resent !== 'no') return notSeen(facts);
  if (noRoom) return rejected('no room', noRoom);
  // Absence proves nothing, so a retry looks first.
  return leftOut && facts.isLast ? rejected('failed at Google', leftOut, { mayYetLand: true }) : notSeen(facts);
}

function ofCreation(sighting: Creations, facts: Facts): Verdict {
  const { write, attempt } = facts;
  if (write.objectId) return ofOwnObject(write.objectId, sighting, facts);
  if (attempt?.fate !== 'refused') return ofLookAlikes(sighting, facts);
  // The refusal may have been of a second copy, so what the listing shows outweighs it.
  const shown = attempt.wasDelayed ? ofLookAlikes(sighting, facts) : undefined;
  if (shown?.changes.state === 'CONFIRMED') return shown;
  const isFull = sighting.noRoom && attempt.error?.code === 'INVALID_ARGUMENT';
  return isFull ? rejected('no room', sighting.noRoom) : rejected('refused', attempt.error);
}

function ofChange(target: Extract<Sighting, { of: 'change' }>['target'], facts: Facts): Verdict {
  const { write, attempt } = facts;
  if (write.state === 'CONFIRMED') return { case: 'done', changes: {} };
  if (attempt?.fate === 'refused' && !(attempt.wasDelayed && target === 'done'))
    return rejected('refused', attempt.error);
  if (target === 'done') return confirmed('done');
  if (target === 'gone')
    return rejected('deleted meanwhile', because('NOT_FOUND', 'It has been deleted.'), { mayYetLand: undefined });
  if (target === 'changed' && attempt?.fate === 'accepted') return confirmed('done');
  // Google accepts a change that does nothing, so a read that shows the old state outweighs its reply.
  return target === 'untouched' && !write.wasThrottled ? open('target untouched', facts) : notSeen(facts);
}

function withoutListing(facts: Facts): Verdict {
  const { write, attempt } = facts;
  if (write.state === 'CONFIRMED') return { case: 'done', changes: {} };
  if (attempt?.fate === 'refused') return rejected('refused', attempt.error);
  const isNamed = write.objectId !== undefined && write.step !== 'created' && attempt?.resent === 'no';
  return isNamed ? confirmed('named by the reply') : open('not seen', facts);
}

/** The new state of a write that was sent, and any clean-up. It reads no clock, store or network. */
export function verdict(facts: Facts): Verdict {
  const { sighting } = facts;
  if (!sighting) return withoutListing(facts);
  return sighting.of === 'creation' ? ofCreation(sighting, facts) : ofChange(sighting.target, facts);
}
