import { BridgeError, errorBody, hasReason, wrapped } from '../../shared/errors.ts';
import { getMeter } from '../google/meter.ts';
import type { Reader } from '../google/reader.ts';

/** The emptiest window is the one that refused. Of two that are as empty, the later to reset counts. */
async function resetTime(google: Reader): Promise<string | undefined> {
  const meter = await google.read(getMeter).catch(() => undefined);
  const [emptiest] = (meter?.windows ?? []).toSorted(
    (a, b) => a.percent_left - b.percent_left || (b.resets_at ?? '').localeCompare(a.resets_at ?? ''),
  );
  return emptiest?.resets_at;
}

/** A refusal holds no reset time, but a metered account's meter does. */
export async function withResetTime(error: unknown, google: Reader): Promise<unknown> {
  const body = errorBody(error);
  if (body.code !== 'RESOURCE_EXHAUSTED' || !hasReason(body, 'quota_spent')) return error;
  const resets_at = await resetTime(google);
  return resets_at ? BridgeError.fromBody(wrapped('quota_returns', body, { resets_at })) : error;
}
