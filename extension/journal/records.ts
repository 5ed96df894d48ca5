import * as z from 'zod';
import { ErrorBody } from '../../shared/errors.ts';

/** RELEASED is an UNKNOWN that no longer freezes its request. */
const State = z.enum(['PREPARED', 'SENT', 'CONFIRMED', 'REJECTED', 'UNKNOWN', 'RELEASED']);
export type State = z.infer<typeof State>;

/** An account and a notebook. Keys, freezes and claims hold within one. */
const PlaceKey = z.tuple([z.string(), z.string()]);
export type PlaceKey = z.infer<typeof PlaceKey>;

/** One thing to be made or changed. A call that adds 30 URLs has 30, so no regrouping of them evades a freeze. */
export const Write = z.object({
  id: z.string(),
  place: PlaceKey,
  operation: z.string(),
  /** Of the request that last sent it. Others may adopt it. */
  key: z.string(),
  kind: z.string(),
  /** What the kind needs to recognise it. */
  intent: z.unknown(),
  /** Equal for identical writes. */
  fingerprint: z.string(),
  /** Equal for writes that could be taken for one another, which therefore take turns. */
  subject: z.string(),
  /** For people. */
  label: z.string(),
  /** For a change, what its target was called. */
  targetTitle: z.string().optional(),
  state: State,
  /** For a creation, the look-alikes that were there already. For a change, what its target was like. */
  before: z.array(z.string()),
  objectId: z.string().optional(),
  /** Only a title, a kind or options tie the object to this write. */
  isGuess: z.boolean().optional(),
  /** It puts back something that was not the bridge's, so what it makes is not either. */
  isForPerson: z.boolean().optional(),
  /** For a creation of two steps. */
  step: z.enum(['created', 'finished']).optional(),
  /** What a change does to the claim on its target. */
  claimAfter: z.object({ wrote: z.unknown().optional(), isEdited: z.boolean() }).optional(),
  /** When only Google's reply showed it. For a while after, its absence from a listing does not mean that it was deleted. */
  unlistedAt: z.number().optional(),
  duplicates: z.array(z.string()).optional(),
  /** Duplicates of an earlier, identical write that no call returned, so that this one has to name them. */
  inherited: z.array(z.string()).optional(),
  error: ErrorBody.optional(),
  /** It reached Google and failed there, so replaying its request does not try it again. */
  failedForGood: z.boolean().optional(),
  /** The last copy got HTTP 429 or 403. */
  wasThrottled: z.boolean().optional(),
  /** A copy was given up on without proof that it did nothing, so a retry looks for it first. */
  mayYetLand: z.boolean().optional(),
  createdAt: z.number(),
  sentAt: z.number().optional(),
  /** When its state last changed. */
  updatedAt: z.number(),
  /** When a client last got it as a result. */
  returnedAt: z.number().optional(),
});
export type Write = z.infer<typeof Write>;

/** What an idempotency key stands for. */
export interface Request {
  place: PlaceKey;
  key: string;
  operation: string;
  digest: string;
  writeIds: string[];
  createdAt: number;
}

/** An object that is spoken for, so that it confirms no second write. It outlives the write. */
export interface Claim {
  place: PlaceKey;
  objectId: string;
  /** The bridge is known to have made it. */
  isOurs: boolean;
  /** What the bridge last wrote in it, for a kind that people can edit. */
  wrote?: unknown;
  /** Someone else has written in it, whatever the bridge wrote afterwards. */
  isEdited?: boolean;
}

export function isUnresolved({ state }: Write): boolean {
  return state === 'PREPARED' || state === 'SENT' || state === 'UNKNOWN';
}

export function isOver({ state }: Write): boolean {
  return state === 'REJECTED' || state === 'RELEASED';
}

/** A read could still show that it landed. */
export function isInDoubt(write: Write): boolean {
  return isUnresolved(write) || write.state === 'RELEASED' || (write.state === 'REJECTED' && write.mayYetLand === true);
}

/** It is confirmed, and an earlier copy that was given up on could still turn up beside it. */
export function hasCopyOut({ state, mayYetLand }: Write): boolean {
  return state === 'CONFIRMED' && mayYetLand === true;
}

/** A retry could come at any time, and must find it. */
export function isOpen(write: Write): boolean {
  return isInDoubt(write) || (write.state === 'CONFIRMED' && write.returnedAt === undefined);
}

const PRECEDENCE: State[] = ['UNKNOWN', 'SENT', 'PREPARED', 'CONFIRMED', 'RELEASED'];

export function stateOf(writes: Write[]): State {
  return PRECEDENCE.find((state) => writes.some((write) => write.state === state)) ?? 'REJECTED';
}
