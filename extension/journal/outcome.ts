import { BridgeError, type ErrorBody, errorBody } from '../../shared/errors.ts';
import type { Listing, Thing } from './kind.ts';
import { type Effect, isOver, isUnresolved } from './records.ts';

export interface Outcome<T extends Thing = Thing> {
  /** One for each item, in order. Each is confirmed or has failed, and at least one is confirmed. */
  effects: Effect[];
  /** The newest read, unless the outcome came from the journal alone. */
  listing?: Listing<T>;
  /** What every write adds to its result. */
  report: { replayed?: true; confirmed_at?: string; possible_duplicates?: string[] };
}

export function failures(effects: Effect[]) {
  return effects
    .filter(isOver)
    .map(({ label, error }) => ({ item: label, code: error?.code, message: error?.message }));
}

export function mutationUnknown(effects: Effect[], cause?: unknown): BridgeError {
  const unknown = effects.filter(isUnresolved);
  const reason: ErrorBody | undefined = cause ? errorBody(cause) : unknown[0]?.error;
  const resumable = unknown.some(({ step }) => step === 'created');
  return new BridgeError(
    'MUTATION_UNKNOWN',
    resumable
      ? 'The write stopped halfway. Make the same call again, with the same idempotency_key: it goes on from where it stopped.'
      : "The write may or may not have landed, and it will not be sent twice. Make the same call again later, with the same idempotency_key, to check. Do not reword it. If it never shows, the user can release it in the extension's popup.",
    {
      cause: reason && `${reason.code}: ${reason.message}`,
      unknown: unknown.map(({ label }) => label),
      confirmed: effects
        .filter(({ state }) => state === 'CONFIRMED')
        .map(({ label, objectId, subject }) => ({ item: label, id: objectId ?? subject })),
      failed: failures(effects),
    },
  );
}

export function allFailed(failed: ReturnType<typeof failures>): BridgeError {
  const [first] = failed;
  const lead = failed.length > 1 ? `All ${failed.length} items failed. The first: ` : '';
  return new BridgeError(first?.code ?? 'INTERNAL', lead + first?.message, { failed });
}

export function outcomeOf(effects: Effect[], replayed: boolean, listing?: Listing): Outcome {
  if (effects.some(isUnresolved)) throw mutationUnknown(effects);
  const confirmed = effects.filter(({ state }) => state === 'CONFIRMED');
  if (!confirmed.length) throw allFailed(failures(effects));
  const duplicates = confirmed.flatMap((effect) => effect.duplicates ?? []);
  const confirmed_at = new Date(Math.max(...confirmed.map(({ updatedAt }) => updatedAt))).toISOString();
  return {
    effects,
    listing,
    report: {
      ...(replayed && { replayed, confirmed_at }),
      possible_duplicates: duplicates.length ? duplicates : undefined,
    },
  };
}
