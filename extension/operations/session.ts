import { resolveAccount } from '../../shared/allowlist.ts';
import { errorBody, hasCode } from '../../shared/errors.ts';
import type { Fields } from '../../shared/rpc.ts';
import { reloadIfStale } from '../link/upgrade.ts';
import { accountsInOrder } from '../notebooklm/accounts.ts';
import { getAccountLimits, getMeter } from '../notebooklm/quota.ts';
import { Reader } from '../notebooklm/reader.ts';
import { connectedClients } from '../person/clients.ts';
import { requireEntry, usable } from '../policy/allowed.ts';
import { changeLock, lockOf } from '../policy/locks.ts';
import { sourcesChangedAt } from '../policy/source-changes.ts';
import type { Handler } from './context.ts';
import { revisionsIn } from './usable-sources.ts';

export const get_health: Handler<'get_health'> = async (_input, { caller, allowlist, signal }) => {
  const locked = (await lockOf(caller))?.notebook;
  const health: Fields = {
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

export const check_lock: Handler<'check_lock'> = async (_input, { view, caller }) => {
  return {
    account: view.locked.account,
    released_at: (await lockOf(caller))?.releasedAt ?? 0,
    sources_changed_at: sourcesChangedAt(view.locked.id),
  };
};

export const end_session: Handler<'end_session'> = async (_input, { caller }) => {
  connectedClients.delete(caller.session);
  if (await lockOf(caller)) await changeLock(caller.session, () => undefined);
  return {};
};

export const reload_if_stale: Handler<'reload_if_stale'> = async () => {
  void reloadIfStale();
  return {};
};

export const check_sources: Handler<'check_sources'> = async ({ revisions }, { view }) => {
  const current = new Set(revisionsIn(await view.notebook()));
  return { unchanged: revisions.every((revision) => current.has(revision)) };
};
