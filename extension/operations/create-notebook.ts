import { entryFor } from '../../shared/allowlist.ts';
import { BridgeError, errorBody, messageOf } from '../../shared/errors.ts';
import { counted } from '../../shared/text.ts';
import { openJournal, placeAt } from '../journal/open.ts';
import { isOver } from '../journal/records.ts';
import { createNotebook } from '../notebooklm/notebooks.ts';
import { askPerson, type Consent, pickedAccount } from '../person/approvals.ts';
import { notebookCreation } from '../writes/notebook.ts';
import type { Handler } from './context.ts';
import { accountsOnOffer, allowAsApproved, askToAllow } from './request-notebooks.ts';

/** These writes are journalled under their account alone. */
const NO_NOTEBOOK = '';

/** A retry belongs to the account that the person picked the first time. */
async function accountOfEarlierTry(accounts: string[], key: string, subject: string): Promise<string | undefined> {
  const journal = await openJournal();
  for (const account of accounts) {
    const own = await journal.earlier({ account, notebookId: NO_NOTEBOOK }, key);
    const alike = await journal.store.about([account, NO_NOTEBOOK], subject);
    if (![...own, ...alike].every(isOver)) return account;
  }
  return undefined;
}

export const create_notebook: Handler<'create_notebook'> = async ({ title, idempotency_key }, context) => {
  const intent = { title, at: Date.now() };
  let consent: Consent | undefined;
  async function approvedAccount(accounts: string[]): Promise<string> {
    consent = await askPerson({ purpose: 'create', title, accounts }, context);
    return pickedAccount(accounts, consent);
  }
  const accounts = await accountsOnOffer(context);
  const account =
    (await accountOfEarlierTry(accounts, idempotency_key, notebookCreation.subject(intent))) ??
    (await approvedAccount(accounts));
  const { effects, report } = await (await openJournal()).run(
    placeAt(account, NO_NOTEBOOK, undefined),
    'create_notebook',
    idempotency_key,
    {
      kind: notebookCreation,
      items: [{ intent, identity: title, label: title }],
      async send(sender) {
        if (!consent) await approvedAccount([account]);
        return [await sender.send(createNotebook(title))];
      },
    },
  );

  const notebook = { id: effects[0]?.objectId ?? '', account, title };
  const isAllowed = entryFor(context.allowlist, notebook.id, account);
  const notAllowed = (error: unknown) =>
    Promise.reject(
      new BridgeError(errorBody(error).code, `The notebook was created, and is not allowed yet. ${messageOf(error)}`),
    );
  const allowlist = isAllowed
    ? context.allowlist
    : await (consent ? allowAsApproved(notebook, consent) : askToAllow([notebook], context)).catch(notAllowed);
  const entry = entryFor(allowlist, notebook.id, account);
  if (!entry) throw new BridgeError('APPROVAL_DENIED', 'The notebook exists, and the user did not allow it. Ask them.');
  // The others are not allowed, so their ids stay here.
  const { possible_duplicates: others, ...replay } = report;
  const warning =
    others && `${counted(others.length, 'more notebook')} with this title appeared meanwhile. Tell the user.`;
  return { notebook_id: notebook.id, title, account, allow: entry.allow, ...replay, warning };
};
