import { resolveAccount } from '../../../shared/allowlist.ts';
import { unlessAborted, withTimeout } from '../../../shared/async.ts';
import type { WorkerResult } from '../../../shared/contracts/index.ts';
import { BridgeError, errorBody, hasCode } from '../../../shared/errors.ts';
import { accountsInOrder } from '../../google/accounts.ts';
import { unreachable } from '../../google/failures.ts';
import { getAccountLimits, getMeter } from '../../google/meter.ts';
import { Reader } from '../../google/reader.ts';
import type { Handler } from '../../pipeline/context.ts';
import { requireEntry, usable } from '../../pipeline/grants.ts';
import { lockOf } from '../../pipeline/locks.ts';

/** Within the time that a client waits. */
const GOOGLE_WITHIN_MS = 15_000;

function inTime<T>(reading: Promise<T>): Promise<T> {
  return withTimeout(GOOGLE_WITHIN_MS, (signal) => unlessAborted(reading, signal)).catch((error) => {
    throw error instanceof BridgeError ? error : unreachable();
  });
}

export const get_health: Handler<'get_health'> = async (_input, { caller, allowlist, signal }) => {
  const locked = (await lockOf(caller))?.notebook;
  const health: WorkerResult<'get_health'> = {
    connected: true,
    authenticated: false,
    state: locked ? 'ACTIVE_DISPATCH' : 'DISCOVERY_ONLY',
  };
  try {
    const account =
      locked?.account ?? resolveAccount(allowlist, caller.account) ?? (await inTime(accountsInOrder().next())).value;
    health.account = account;
    const google = new Reader(account, signal);
    // A page that loads does not show that calls are accepted. A reply does, whatever its shape.
    const limits = google
      .read(getAccountLimits)
      .catch((error) => (hasCode(error, 'UPSTREAM_SCHEMA_DRIFT') ? undefined : Promise.reject(error)));
    const reading = Promise.all([limits, google.read(getMeter).catch(() => undefined)]);
    [health.limits, health.quota] = await inTime(reading);
    health.authenticated = true;
    if (locked) requireEntry(allowlist, locked);
    else usable(allowlist);
    return { ...health, notebook_id: locked?.id, notebook_title: locked?.title };
  } catch (error) {
    return { ...health, problem: errorBody(error) };
  }
};
