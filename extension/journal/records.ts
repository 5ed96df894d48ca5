import type { ErrorBody } from '../../shared/errors.ts';

/** RELEASED is an UNKNOWN that no longer freezes its request. */
export type State = 'PREPARED' | 'SENT' | 'CONFIRMED' | 'REJECTED' | 'UNKNOWN' | 'RELEASED';

/** An account and a notebook. Keys, freezes and claims hold within one. */
export type PlaceKey = [account: string, notebookId: string];

/** One thing that a write makes or changes. A call that adds 30 URLs has 30, so no regrouping of them evades a freeze. */
export interface Effect {
  id: string;
  place: PlaceKey;
  operation: string;
  /** Of the request that made it. Later ones may adopt it. */
  key: string;
  kind: string;
  /** What the kind needs to recognise it. */
  intent: unknown;
  /** Equal for identical effects. */
  fingerprint: string;
  /** Equal for effects that could be taken for one another, which therefore take turns. */
  subject: string;
  /** For people. */
  label: string;
  state: State;
  /** For a creation, the look-alikes that were there already. For a change, the version of its target. */
  before: string[];
  objectId?: string;
  /** For a creation of two steps. */
  step?: 'created' | 'finished';
  /** When only Google's reply showed it. For a while after, its absence from a listing does not mean that it was deleted. */
  unlistedAt?: number;
  duplicates?: string[];
  error?: ErrorBody;
  /** It reached Google and failed there, so replaying its request does not try it again. */
  failedForGood?: boolean;
  createdAt: number;
  updatedAt: number;
}

/** What an idempotency key stands for. */
export interface Request {
  place: PlaceKey;
  key: string;
  operation: string;
  digest: string;
  effectIds: string[];
  createdAt: number;
}

/** An object that an effect made or was matched to. It outlives the effect: `isOurs` lets `write` alone change it. */
export interface Claim {
  place: PlaceKey;
  objectId: string;
  isOurs: boolean;
}

export function isUnresolved({ state }: Effect): boolean {
  return state === 'PREPARED' || state === 'SENT' || state === 'UNKNOWN';
}

export function isOver({ state }: Effect): boolean {
  return state === 'REJECTED' || state === 'RELEASED';
}

const PRECEDENCE: State[] = ['UNKNOWN', 'SENT', 'PREPARED', 'CONFIRMED', 'RELEASED'];

export function stateOf(effects: Effect[]): State {
  return PRECEDENCE.find((state) => effects.some((effect) => effect.state === state)) ?? 'REJECTED';
}

let lastTime = 0;

/** The time, but never the same twice, so that it can order records. */
export function now(): number {
  lastTime = Math.max(Date.now(), lastTime + 0.001);
  return lastTime;
}
