import { type BridgeError, errorBody } from '../../shared/errors.ts';
import type { Trace } from '../notebooklm/resend.ts';
import type { Listing, Place, Thing } from './kind.ts';
import type { Effect } from './records.ts';
import type { Store } from './store.ts';

/** What this worker saw of sending an effect. It dies with the worker, and then only reads can tell. */
export interface Attempt extends Trace {
  mayHaveLanded: boolean;
  failure?: unknown;
  /** What the reply says was made. */
  thing?: Thing;
}

export interface Tracked {
  effect: Effect;
  attempt?: Attempt;
  /** Google refused the second step for good. */
  abandoned?: BridgeError;
}

/** One look at the notebook. */
export interface Look {
  store: Store;
  place: Place;
  /** Absent when the read failed. */
  listing?: Listing;
  /** No further look follows in this call. */
  isLast: boolean;
}

export function confirm(effect: Effect): void {
  effect.state = 'CONFIRMED';
  effect.error = undefined;
}

export function reject(effect: Effect, error: unknown): void {
  effect.state = 'REJECTED';
  effect.error = errorBody(error);
}

export function leaveUnknown({ effect, attempt }: Tracked): void {
  effect.state = 'UNKNOWN';
  if (attempt?.failure) effect.error = errorBody(attempt.failure);
}

export function wasRefused(attempt: Attempt | undefined): boolean {
  return attempt?.mayHaveLanded === false;
}

export function wasAccepted(attempt: Attempt | undefined): boolean {
  return attempt !== undefined && attempt.failure === undefined;
}
