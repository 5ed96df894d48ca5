import { BridgeError, hasCode } from '../../shared/errors.ts';
import { QUOTA_SPENT } from '../google/failures.ts';
import { getMeter } from '../google/meter.ts';
import type { Reader } from '../google/reader.ts';

/** A refusal holds no reset time, but a metered account's meter does. The emptiest window is the one that refused. */
export async function withResetTime(error: unknown, google: Reader): Promise<unknown> {
  if (!hasCode(error, 'RESOURCE_EXHAUSTED') || !error.message.includes(QUOTA_SPENT)) return error;
  const windows = (await google.read(getMeter).catch(() => undefined))?.windows ?? [];
  const { resets_at } =
    windows.toSorted(
      (a, b) => a.percent_left - b.percent_left || (b.resets_at ?? '').localeCompare(a.resets_at ?? ''),
    )[0] ?? {};
  return resets_at
    ? new BridgeError(error.code, `${error.message} It returns at ${resets_at}.`, { ...error.details, resets_at })
    : error;
}
