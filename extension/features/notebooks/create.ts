import * as z from 'zod';
import { type Allowlist, type Entry, entryFor, Grant } from '../../../shared/allowlist.ts';
import { BridgeError, errorBody, failure, wrapped } from '../../../shared/errors.ts';
import { counted } from '../../../shared/text.ts';
import { fingerprintOf } from '../../journal/digest.ts';
import { isOpen, isOver } from '../../journal/records.ts';
import { thingWithId } from '../../journal/sighting.ts';
import { askPerson, pickedAccount } from '../../person/approvals.ts';
import type { CallContext, Handler } from '../../pipeline/context.ts';
import type { LockedNotebook } from '../../pipeline/lock-store.ts';
import { moveLock, storedLock, tokenFor } from '../../pipeline/locks.ts';
import { openJournal, placeAt } from '../../pipeline/open-journal.ts';
import { AFTER_A_SWITCH } from './access.ts';
import { notebookCreation } from './kinds.ts';
import { accountsOnOffer, allowAsApproved, askToAllow } from './request.ts';
import { createNotebook } from './wire.ts';

/** These writes are journalled under their account alone. */
export const NO_NOTEBOOK = '';

/** What the person approved. It is kept with the write, so that it holds for a retry after a lost reply. */
const Approved = z.object({ session: z.string(), allow: z.array(Grant), confirm: z.boolean() });
type Approved = z.infer<typeof Approved>;

/** A retry belongs to the account that the person picked. Once a result has been returned, a fresh key is a new wish. */
async function earlierTry(accounts: string[], key: string, title: string) {
  const journal = await openJournal();
  const fingerprint = await fingerprintOf(notebookCreation, title);
  for (const account of accounts) {
    const own = await journal.earlier({ account, notebookId: NO_NOTEBOOK }, key);
    const alike = await journal.store.identical({ place: [account, NO_NOTEBOOK], fingerprint });
    const write = own.find((write) => !isOver(write)) ?? alike.find(isOpen);
    if (!write) continue;
    const approved = isOpen(write)
      ? z.object({ approved: Approved }).safeParse(write.intent).data?.approved
      : undefined;
    return { account, approved };
  }
  return undefined;
}

export const offer_accounts: Handler<'offer_accounts'> = async ({ title, idempotency_key }, context) => {
  const accounts = await accountsOnOffer(context);
  return { accounts, has_tried: (await earlierTry(accounts, idempotency_key, title)) !== undefined };
};

async function askToCreate(title: string, here: string[], others: string[], context: CallContext) {
  const held = (await storedLock(context.caller.session))?.notebook;
  const elsewhere = others.filter((account) => !here.includes(account));
  const accounts = [...here, ...elsewhere].sort((a, b) => Number(b === held?.account) - Number(a === held?.account));
  const consent = await askPerson({ purpose: 'create', title, accounts, elsewhere, held }, context);
  const account = pickedAccount(accounts, consent);
  // That profile's own window must ask, since no server can vouch for a click.
  if (elsewhere.includes(account)) throw failure('picked_elsewhere', { account });
  return { account, approved: { session: context.caller.session, allow: consent.allow, confirm: consent.confirm } };
}

export const create_notebook: Handler<'create_notebook'> = async (
  { title, idempotency_key, elsewhere, picked },
  context,
) => {
  const { caller } = context;
  const accounts = (await accountsOnOffer(context)).filter((account) => !picked || account === picked);
  const choice =
    (await earlierTry(accounts, idempotency_key, title)) ?? (await askToCreate(title, accounts, elsewhere, context));
  const { account } = choice;
  let { approved } = choice;
  const { writes, listing, report } = await (await openJournal()).run(
    placeAt(account, NO_NOTEBOOK, undefined),
    'create_notebook',
    idempotency_key,
    {
      kind: notebookCreation,
      items: [{ intent: { title, approved }, identity: title, label: title }],
      async send(sender) {
        approved ??= (await askToCreate(title, [account], [], context)).approved;
        return [await sender.send(createNotebook(title))];
      },
    },
  );

  context.receipt.writes.push(...writes.map(({ id }) => id));
  const notebook = { id: writes[0]?.objectId ?? '', account, title };
  // The others are not allowed, so their ids stay here.
  const { possible_duplicates: others, ...replay } = report;
  // After a lost reply only its title ties it to the request, so one that holds anything may be the person's own.
  if (report.unverified && thingWithId(listing, notebook.id)?.sourceCount) approved = undefined;
  const { allow } = await entryOfCreated(notebook, approved, context);
  const held = (await storedLock(caller.session))?.notebook;
  const moves = approved?.session === caller.session && held?.id !== notebook.id;
  const hadAnother = moves && (await moveLock(caller, notebook));
  return {
    notebook_id: notebook.id,
    title,
    account,
    allow,
    ...replay,
    warning: others && `${counted(others.length, 'more notebook')} with this title appeared meanwhile.`,
    next: hadAnother ? AFTER_A_SWITCH : undefined,
    token: moves || held?.id === notebook.id ? await tokenFor(caller.session) : undefined,
  };
};

async function entryOfCreated(
  notebook: LockedNotebook,
  approved: Approved | undefined,
  context: CallContext,
): Promise<Entry> {
  const entryIn = (allowlist: Allowlist) => entryFor(allowlist, notebook.id, notebook.account);
  try {
    const entry =
      entryIn(context.allowlist) ??
      entryIn(await (approved ? allowAsApproved(notebook, approved) : askToAllow([notebook], context)));
    if (entry) return entry;
  } catch (error) {
    throw BridgeError.fromBody(wrapped('created_only', errorBody(error), {}));
  }
  throw failure('created_not_allowed');
}
