import { BridgeError, type ErrorBody, errorBody, failure, wrapped } from '../../shared/errors.ts';
import type { Listing, Thing } from './kind.ts';
import { isOver, isUnresolved, type Write } from './records.ts';

export interface Outcome<T extends Thing = Thing> {
  /** One for each item. Each is confirmed or has failed, and at least one is confirmed. */
  writes: Write[];
  /** The newest read that succeeded, which may be the one from before the write. */
  listing: Listing<T>;
  /** What every write adds to its result. */
  report: { replayed?: true; confirmed_at?: string; possible_duplicates?: string[]; unverified?: string[] };
}

function confirmedOf(writes: Write[]): Write[] {
  return writes.filter(({ state }) => state === 'CONFIRMED');
}

/** A write that failed, and why. */
export interface Failure {
  write: Write;
  error: ErrorBody;
}

export function failuresOf(writes: Write[]): Failure[] {
  return writes.filter(isOver).map((write) => ({ write, error: write.error ?? errorBody('It was given up on') }));
}

/** As a result shows them. */
export function failedItems(failures: Failure[]) {
  return failures.map(({ write, error: { retryable, ...error } }) => ({ item: write.label, ...error }));
}

/** For the result alone: the record stays confirmed, so that its key never makes the object again. */
export function asDeleted(write: Write, noun: string): Write {
  const error = failure('deleted_since', { noun, id: write.objectId ?? write.subject });
  return { ...write, state: 'REJECTED', error: errorBody(error) };
}

function mutationUnknown(writes: Write[], cause?: unknown): BridgeError {
  const unknown = writes.filter(isUnresolved);
  const why: ErrorBody | undefined = cause ? errorBody(cause) : unknown[0]?.error;
  const resumable = unknown.some(({ step }) => step === 'created');
  return failure(resumable ? 'write_halfway' : 'write_unknown', {
    cause: why && `${why.code}: ${why.message}`,
    retry_after_seconds: why?.retry_after_seconds,
    unknown: unknown.map(({ label }) => label),
    confirmed: confirmedOf(writes).map(({ label, objectId, subject }) => ({ item: label, id: objectId ?? subject })),
    failed: failedItems(failuresOf(writes)),
  });
}

/** A retry can fail before it has looked, and that must not read as "nothing was changed". */
export function inLightOf(earlier: Write[], error: unknown): unknown {
  if (earlier.some(isUnresolved)) return mutationUnknown(earlier, error);
  if (!confirmedOf(earlier).length) return error;
  return BridgeError.fromBody(wrapped('replay_unchecked', errorBody(error), {}));
}

export class AllFailed extends BridgeError {
  constructor(readonly failures: Failure[]) {
    const first = failures[0]?.error ?? errorBody('Nothing was written');
    const count = failures.length;
    const { code, message, retryable, ...details } = count > 1 ? wrapped('all_failed', first, { count }) : first;
    super(code, message, { ...details, failed: failedItems(failures) });
  }
}

export function outcomeOf(writes: Write[], replayed: boolean, listing: Listing): Outcome {
  if (writes.some(isUnresolved)) throw mutationUnknown(writes);
  const confirmed = confirmedOf(writes);
  if (!confirmed.length) throw new AllFailed(failuresOf(writes));
  const duplicates = confirmed.flatMap((write) => [...(write.inherited ?? []), ...(write.duplicates ?? [])]);
  const guesses = confirmed.flatMap(({ isGuess, objectId }) => (isGuess && objectId) || []);
  const confirmed_at = new Date(Math.max(...confirmed.map(({ updatedAt }) => updatedAt))).toISOString();
  return {
    writes,
    listing,
    report: {
      ...(replayed && { replayed, confirmed_at }),
      possible_duplicates: duplicates.length ? duplicates : undefined,
      unverified: guesses.length ? guesses : undefined,
    },
  };
}
