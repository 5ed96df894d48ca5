import pLimit from 'p-limit';
import { entryFor, Grant, requireEditable, resolveAccount } from '../../../shared/allowlist.ts';
import { freshPage, signedInAccounts } from '../../google/accounts.ts';
import { currentAllowlist, editAllowlist } from '../../link/ask-relay.ts';
import { askPerson, type Consent } from '../../person/approvals.ts';
import type { CallContext, Handler } from '../../pipeline/context.ts';
import { cannotOpen, openNotebook, READS_AT_ONCE } from '../../pipeline/grants.ts';
import type { LockedNotebook } from '../../pipeline/lock-store.ts';

/** The accounts that a request may offer the person. */
export async function accountsOnOffer({ allowlist, caller }: CallContext): Promise<string[]> {
  requireEditable(allowlist);
  const pinned = resolveAccount(allowlist, caller.account);
  // It throws in a profile that lacks the account, so that the next profile is asked.
  return pinned ? [(await freshPage(pinned)).email] : signedInAccounts();
}

/** The entry may have been made or changed while the window was open, and an approval takes nothing from it. */
export async function allowAsApproved(
  { id, account, title }: LockedNotebook,
  terms: Pick<Consent, 'allow' | 'confirm'>,
) {
  const present = entryFor(await currentAllowlist(), id, account);
  // The grants of an entry that names no account open nothing, and naming one must not wake them.
  const kept = present?.account ? present.allow : [];
  const allow = Grant.options.filter((grant) => terms.allow.includes(grant) || kept.includes(grant));
  const confirm = terms.confirm || present?.confirm === true;
  return editAllowlist({ edit: 'allow', entry: { id, account, allow, confirm }, title });
}

export async function askToAllow(notebooks: LockedNotebook[], context: CallContext) {
  const consent = await askPerson({ purpose: 'allow', notebooks }, context);
  let { allowlist } = context;
  for (const [index, notebook] of notebooks.entries())
    if (consent.picked.includes(index)) allowlist = await allowAsApproved(notebook, consent);
  return allowlist;
}

export const request_notebooks: Handler<'request_notebooks'> = async ({ ids }, context) => {
  const accounts = await accountsOnOffer(context);
  const pairs = ids.flatMap((id) => accounts.map((account) => ({ id, account })));
  const opened = await pLimit(READS_AT_ONCE).map(pairs, ({ id, account }) =>
    openNotebook(id, account, context.signal).then(
      ({ title }) => [{ id, account, title }],
      (error) => (cannotOpen(error) ? [] : Promise.reject(error)),
    ),
  );
  const notebooks = opened.flat();
  const allowedIds = new Set(
    notebooks.filter(({ id, account }) => entryFor(context.allowlist, id, account)).map(({ id }) => id),
  );
  const fresh = notebooks.filter(({ id }) => !allowedIds.has(id));
  const allowlist = fresh.length ? await askToAllow(fresh, context) : context.allowlist;
  const allowed = notebooks.flatMap(({ id, account, title }) => {
    const entry = entryFor(allowlist, id, account);
    return entry ? { id, account, allow: entry.allow, title } : [];
  });
  return { allowed, not_found: ids.filter((id) => !notebooks.some((notebook) => notebook.id === id)) };
};
