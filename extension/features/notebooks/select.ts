import { resolveAccount } from '../../../shared/allowlist.ts';
import { idByTitle } from '../../../shared/contracts/notebooks.ts';
import { failure } from '../../../shared/errors.ts';
import { fold } from '../../../shared/text.ts';
import { currentAllowlist } from '../../link/ask-relay.ts';
import { askPerson } from '../../person/approvals.ts';
import { announceChange } from '../../pipeline/changes.ts';
import type { CallContext, Handler } from '../../pipeline/context.ts';
import { cannotOpen, entriesFor, notAllowed, openNotebook, requireEntry } from '../../pipeline/grants.ts';
import type { LockedNotebook } from '../../pipeline/lock-store.ts';
import { acquireLock, changeLock, sessionLocked, storedLock, tokenFor } from '../../pipeline/locks.ts';
import { describeEntries } from './list.ts';

async function resolve(id: string | undefined, title: string, context: CallContext): Promise<LockedNotebook> {
  const pinned = resolveAccount(context.allowlist, context.caller.account);
  const entries = entriesFor(context.allowlist, pinned);
  const wanted = id ?? idByTitle((await describeEntries(entries, context)).notebooks, title);
  let refusal = notAllowed();
  for (const entry of entries.filter((entry) => entry.id === wanted)) {
    try {
      const { title, account } = await openNotebook(wanted, entry.account ?? pinned, context.signal);
      return { id: wanted, title, account };
    } catch (error) {
      if (!cannotOpen(error)) throw error;
      refusal = error;
    }
  }
  throw refusal;
}

/** For the popup to offer. */
async function noteWanted(session: string, wanted: LockedNotebook): Promise<void> {
  await changeLock(session, (lock) => (lock?.notebook && lock.notebook.id !== wanted.id ? { ...lock, wanted } : lock));
  announceChange();
}

export const select_notebook: Handler<'select_notebook'> = async (
  { notebook_id, title, without_asking, was_released },
  context,
) => {
  if (!notebook_id && !title) throw failure('notebook_unnamed');
  const { caller, allowlist } = context;
  // Found by session and not by token, which the server lacks if the first reply was lost.
  const held = (await storedLock(caller.session))?.notebook;
  const isHeld = held && (notebook_id ? held.id === notebook_id : fold(held.title) === fold(title ?? ''));
  if (held && !isHeld) {
    // Not awaited: the time that it takes would tell whether the words name a notebook.
    resolve(notebook_id, title ?? '', context).then(
      (wanted) => noteWanted(caller.session, wanted),
      () => {},
    );
    throw sessionLocked();
  }
  const notebook = held
    ? { ...held, title: (await openNotebook(requireEntry(allowlist, held).id, held.account, context.signal)).title }
    : await resolve(notebook_id, title ?? '', context);
  const { confirm, allow } = requireEntry(allowlist, notebook);
  if (confirm && !held) {
    if (without_asking) throw failure('selection_needs_click');
    await askPerson({ purpose: 'select', notebook, allow }, context);
    requireEntry(await currentAllowlist(), notebook);
  }
  await acquireLock(caller, notebook, !held);
  // It was released in another profile.
  if (was_released) await changeLock(caller.session, (lock) => lock && { releasedAt: Date.now(), ...lock });
  return {
    notebook_id: notebook.id,
    title: notebook.title,
    account: notebook.account,
    token: await tokenFor(caller.session),
  };
};
