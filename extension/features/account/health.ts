import { resolveAccount } from '../../../shared/allowlist.ts';
import type { WorkerResult } from '../../../shared/contracts/index.ts';
import { errorBody, hasCode } from '../../../shared/errors.ts';
import { accountsInOrder } from '../../google/accounts.ts';
import { getAccountLimits, getMeter } from '../../google/meter.ts';
import { Reader } from '../../google/reader.ts';
import type { Handler } from '../../pipeline/context.ts';
import { requireEntry, usable } from '../../pipeline/grants.ts';
import { lockOf } from '../../pipeline/locks.ts';

export const get_health: Handler<'get_health'> = async (_input, { caller, allowlist, signal }) => {
  const locked = (await lockOf(caller))?.notebook;
  const health: WorkerResult<'get_health'> = {
    connected: true,
    authenticated: false,
    state: locked ? 'ACTIVE_DISPATCH' : 'DISCOVERY_ONLY',
  };
  try {
    const account =
      locked?.account ?? resolveAccount(allowlist, caller.account) ?? (await accountsInOrder().next()).value;
    health.account = account;
    const google = new Reader(account, signal);
    // A page that loads does not show that calls are accepted. A reply does, whatever its shape.
    const limits = google
      .read(getAccountLimits)
      .catch((error) => (hasCode(error, 'UPSTREAM_SCHEMA_DRIFT') ? undefined : Promise.reject(error)));
    [health.limits, health.quota] = await Promise.all([limits, google.read(getMeter).catch(() => undefined)]);
    health.authenticated = true;
    if (locked) requireEntry(allowlist, locked);
    else usable(allowlist);
    return { ...health, notebook_id: locked?.id, notebook_title: locked?.title };
  } catch (error) {
    return { ...health, problem: errorBody(error) };
  }
};
