import { connectedClients } from '../../pipeline/clients.ts';
import type { Handler } from '../../pipeline/context.ts';
import { changeLock, lockOf } from '../../pipeline/locks.ts';
import { sourcesChangedAt } from '../../pipeline/source-changes.ts';
import { reloadIfStale } from '../../pipeline/upgrade.ts';
import { revisionsIn } from '../sources/usable.ts';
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
