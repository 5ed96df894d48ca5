import { entryFor, Grant, resolveAccount, withNeeded } from '../../../shared/allowlist.ts';
import type { WorkerInput, WorkerResult } from '../../../shared/contracts/index.ts';
import { failure, invalid } from '../../../shared/errors.ts';
import { NotebookId } from '../../../shared/notebook-link.ts';
import { fold, matchesWords } from '../../../shared/text.ts';
import { Reader } from '../../google/reader.ts';
import { getSharing } from '../../google/sharing.ts';
import { currentAllowlist } from '../../link/ask-relay.ts';
import type { Held, Offer } from '../../person/approvals.ts';
import { askPerson } from '../../person/approvals.ts';
import type { CallContext, Handler } from '../../pipeline/context.ts';
import { entriesFor, requireEntry } from '../../pipeline/grants.ts';
import type { HeldNotebook, Lock, LockedNotebook } from '../../pipeline/lock-store.ts';
import { changeLock, moveLock, sessionLocked, storedLock, tokenFor } from '../../pipeline/locks.ts';
import { describeEntries } from './list.ts';
import { allowAsApproved } from './request.ts';

type Request = WorkerInput<'request_access'>;
type Granted = Omit<WorkerResult<'request_access'>, 'token'>;

export const AFTER_A_SWITCH = 'The session has moved. From now on each write must give notebook_id.';

async function describeHeld(notebook: LockedNotebook, { allowlist, signal }: CallContext): Promise<Held> {
  const { id, account, title } = notebook;
  const sharing = await new Reader(account, signal).read(getSharing(id)).catch(() => undefined);
  const entry = entryFor(allowlist, id, account);
  return { id, account, title, allow: entry?.account ? entry.allow : [], isShared: sharing && sharing !== 'private' };
}

/** Every allowed notebook is read whatever the words are, so the wait tells nothing of what they match. */
async function offersFor(wanted: string[], taken: string[], context: CallContext): Promise<Offer[]> {
  const { allowlist, caller } = context;
  const entries = entriesFor(allowlist, resolveAccount(allowlist, caller.account));
  const { notebooks } = await describeEntries(
    entries.filter(({ id }) => !taken.includes(id)),
    context,
  );
  const fit = ({ id, title }: { id: string; title: string }, words: string) => {
    if (NotebookId.safeParse(words).data === id || fold(title) === fold(words)) return 2;
    return matchesWords(title, words) ? 1 : 0;
  };
  const best = wanted.flatMap((words) =>
    notebooks
      .filter((notebook) => fit(notebook, words))
      .sort((a, b) => fit(b, words) - fit(a, words))
      .slice(0, 1),
  );
  const rank = (notebook: (typeof notebooks)[number]) =>
    best.includes(notebook) ? 3 : Math.max(0, ...wanted.map((words) => fit(notebook, words)));
  return notebooks
    .toSorted((a, b) => rank(b) - rank(a))
    .map((notebook) => {
      const { id, account, title, allow } = notebook;
      return { id, account, title, allow, isMatch: best.includes(notebook) };
    });
}

/** Gives what the person picked, if it is still allowed and the session still holds what the window showed. */
async function pickNotebooks(
  purpose: 'switch' | 'read',
  { notebooks: wanted = [], reason }: Request,
  lock: Lock | undefined,
  context: CallContext,
) {
  const notebook = lock?.notebook;
  const taken = [notebook, ...(purpose === 'read' ? (lock?.lent ?? []) : [])].flatMap((each) => each?.id ?? []);
  const [held, offers] = await Promise.all([
    notebook && describeHeld(notebook, context),
    offersFor(wanted, taken, context),
  ]);
  const { picked } = await askPerson({ purpose, held, offers, wanted, reason }, context);
  const allowlist = await currentAllowlist();
  await requireStillHeld(notebook, context);
  const chosen = offers.filter((_, index) => picked.includes(index));
  return chosen.map(({ id, account, title }) => ({
    id,
    account,
    title,
    allow: requireEntry(allowlist, { id, account, title }).allow,
  }));
}

async function requireStillHeld(notebook: LockedNotebook | undefined, { caller }: CallContext): Promise<void> {
  if ((await storedLock(caller.session))?.notebook?.id !== notebook?.id) throw failure('lock_moved');
}

async function switchTo(request: Request, lock: Lock | undefined, context: CallContext): Promise<Granted> {
  if ((request.notebooks?.length ?? 0) > 1) throw invalid('A switch takes one notebook.');
  const [chosen] = await pickNotebooks('switch', request, lock, context);
  if (!chosen) throw failure('nothing_picked');
  const { allow, ...notebook } = chosen;
  const hadAnother = await moveLock(context.caller, notebook);
  return { notebooks: [chosen], next: hadAnother ? AFTER_A_SWITCH : undefined };
}

async function lend(request: Request, lock: Lock, context: CallContext): Promise<Granted> {
  const chosen = (await pickNotebooks('read', request, lock, context)).map(({ allow, ...notebook }) => notebook);
  if (!chosen.length) throw failure('nothing_picked');
  await changeLock(context.caller.session, (lock) => {
    const earlier = lock?.lent?.filter(({ id }) => !chosen.some((notebook) => notebook.id === id)) ?? [];
    return lock && { ...lock, lent: [...earlier, ...chosen] };
  });
  return { notebooks: chosen.map((notebook) => ({ ...notebook, allow: [] })) };
}

async function grant(
  { grants: asked = [], reason }: Request,
  notebook: HeldNotebook,
  context: CallContext,
): Promise<Granted> {
  if (!asked.length) throw invalid(`Name the grants: ${Grant.options.join(', ')}.`);
  if (notebook.isScratch) throw sessionLocked();
  requireEntry(context.allowlist, notebook);
  const held = await describeHeld(notebook, context);
  const grants = withNeeded(asked).filter((grant) => !held.allow.includes(grant));
  if (grants.length) {
    const { forGood } = await askPerson({ purpose: 'grant', held, grants, reason }, context);
    requireEntry(await currentAllowlist(), notebook);
    await requireStillHeld(notebook, context);
    if (forGood) await allowAsApproved(notebook, { allow: grants, confirm: false });
    else {
      await changeLock(context.caller.session, (lock) => {
        const { notebook } = lock ?? {};
        return lock && notebook
          ? { ...lock, notebook: { ...notebook, grants: [...(notebook.grants ?? []), ...grants] } }
          : lock;
      });
    }
  }
  const { id, account, title } = notebook;
  return { notebooks: [{ id, account, title, allow: withNeeded([...held.allow, ...grants]) }] };
}

export const request_access: Handler<'request_access'> = async (request, context) => {
  const { session } = context.caller;
  const lock = await storedLock(session);
  const token = await tokenFor(session);
  if (request.to === 'switch') return { ...(await switchTo(request, lock, context)), token };
  if (!lock?.notebook) throw failure('no_notebook_selected');
  const granting = request.to === 'read' ? lend(request, lock, context) : grant(request, lock.notebook, context);
  return { ...(await granting), token };
};
