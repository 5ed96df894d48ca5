import { entryFor } from '../../../shared/allowlist.ts';
import { BridgeError, errorBody, failure, messageOf } from '../../../shared/errors.ts';
import { counted } from '../../../shared/text.ts';
import { mayBeRetried } from '../../journal/adoption.ts';
import { fingerprintOf } from '../../journal/digest.ts';
import { isOver } from '../../journal/records.ts';
import { askPerson, type Consent, pickedAccount } from '../../person/approvals.ts';
import type { Handler } from '../../pipeline/context.ts';
import { openJournal, placeAt } from '../../pipeline/open-journal.ts';
import { notebookCreation } from './kinds.ts';
import { accountsOnOffer, allowAsApproved, askToAllow } from './request.ts';
import { createNotebook } from './wire.ts';

/** These writes are journalled under their account alone. */
export const NO_NOTEBOOK = '';

/** A retry belongs to the account that the person picked the first time. */
async function accountOfEarlierTry(accounts: string[], key: string, title: string): Promise<string | undefined> {
  const journal = await openJournal();
  const fingerprint = await fingerprintOf(notebookCreation, title);
  for (const account of accounts) {
    const own = await journal.earlier({ account, notebookId: NO_NOTEBOOK }, key);
    const alike = await journal.store.identical({ place: [account, NO_NOTEBOOK], fingerprint });
    if (own.some((write) => !isOver(write)) || alike.some(mayBeRetried)) return account;
  }
  return undefined;
}

export const create_notebook: Handler<'create_notebook'> = async ({ title, idempotency_key }, context) => {
  let consent: Consent | undefined;
  async function approvedAccount(accounts: string[]): Promise<string> {
    consent = await askPerson({ purpose: 'create', title, accounts }, context);
    return pickedAccount(accounts, consent);
  }
  const accounts = await accountsOnOffer(context);
  const account = (await accountOfEarlierTry(accounts, idempotency_key, title)) ?? (await approvedAccount(accounts));
  const { writes, report } = await (await openJournal()).run(
    placeAt(account, NO_NOTEBOOK, undefined),
    'create_notebook',
    idempotency_key,
    {
      kind: notebookCreation,
      items: [{ intent: { title }, identity: title, label: title }],
      async send(sender) {
        if (!consent) await approvedAccount([account]);
        return [await sender.send(createNotebook(title))];
      },
    },
  );

  context.receipt.writes.push(...writes.map(({ id }) => id));
  const notebook = { id: writes[0]?.objectId ?? '', account, title };
  const isAllowed = entryFor(context.allowlist, notebook.id, account);
  const notAllowed = (error: unknown) =>
    Promise.reject(
      new BridgeError(errorBody(error).code, `The notebook was created, and is not allowed yet. ${messageOf(error)}`),
    );
  const allowlist = isAllowed
    ? context.allowlist
    : await (consent ? allowAsApproved(notebook, consent) : askToAllow([notebook], context)).catch(notAllowed);
  const entry = entryFor(allowlist, notebook.id, account);
  if (!entry) throw failure('created_not_allowed');
  // The others are not allowed, so their ids stay here.
  const { possible_duplicates: others, ...replay } = report;
  const warning =
    others && `${counted(others.length, 'more notebook')} with this title appeared meanwhile. Tell the user.`;
  return { notebook_id: notebook.id, title, account, allow: entry.allow, ...replay, warning };
};
