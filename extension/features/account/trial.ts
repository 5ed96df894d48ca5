import { LRUCache } from 'lru-cache';
import type { Grant } from '../../../shared/allowlist.ts';
import { lastIndexOf } from '../../google/accounts.ts';
import type { Call } from '../../google/batchexecute.ts';
import { getConnectedApps } from '../../google/connected-apps.ts';
import { listPage, listRecentNotebooks, PAGED_CALL_IDS } from '../../google/notebook-list.ts';
import { Reader } from '../../google/reader.ts';
import { getSharing } from '../../google/sharing.ts';
import { skeletonOf } from '../../google/skeleton.ts';
import { drift } from '../../google/slots.ts';
import { askPerson, pickedAccount } from '../../person/approvals.ts';
import type { Handler } from '../../pipeline/context.ts';
import type { LockedNotebook } from '../../pipeline/lock-store.ts';
import { acquireLock, lockOf, sessionLocked, storedLock, tokenFor } from '../../pipeline/locks.ts';
import { openJournal, placeAt } from '../../pipeline/open-journal.ts';
import { NO_NOTEBOOK } from '../notebooks/create.ts';
import { notebookCreation } from '../notebooks/kinds.ts';
import { accountsOnOffer } from '../notebooks/request.ts';
import { createNotebook } from '../notebooks/wire.ts';
import { Observations } from './observations.ts';

const LISTENS_FOR_MS = 2 * 3_600_000;

/** By session. A trial whose command was killed stops listening by itself. */
const trials = new LRUCache<string, Observations>({
  max: 5,
  ttl: LISTENS_FOR_MS,
  ttlAutopurge: true,
  dispose: (observations) => observations.stop(),
});

export const start_trial: Handler<'start_trial'> = async (
  { with_media: withMedia, with_drive: withDrive },
  context,
) => {
  const { caller } = context;
  if ((await storedLock(caller.session))?.notebook) throw sessionLocked();
  // The same for a retry, and free of anything that a shared report should not hold.
  const title = `Delete me: bridge test ${caller.session.slice(0, 4)}`;
  const accounts = await accountsOnOffer(context);
  const consent = await askPerson({ purpose: 'trial', title, accounts, withMedia, withDrive }, context);
  const account = pickedAccount(accounts, consent);
  let id: string | undefined;
  trials.set(caller.session, new Observations(() => id));
  const { writes } = await (await openJournal()).run(
    placeAt(account, NO_NOTEBOOK, undefined),
    'start_trial',
    caller.session,
    {
      kind: notebookCreation,
      items: [{ intent: { title }, identity: caller.session, label: title }],
      send: async (sender) => [await sender.send(createNotebook(title))],
    },
  );
  context.receipt.writes.push(...writes.map(({ id }) => id));
  id = writes[0]?.objectId ?? '';
  // A notebook that only its title ties to the request may be someone's own.
  if (writes[0]?.isGuess) throw drift('the reply to making a notebook');
  const grants: Grant[] = withDrive ? ['write', 'web', 'drive', 'chat'] : ['write', 'web', 'chat'];
  await acquireLock(caller, { id, account, title, grants, isScratch: true }, true);
  return { title, token: await tokenFor(caller.session) };
};

/** Makes the reads that no tool reports on, and says what they show. */
async function factsAbout({ id, account }: LockedNotebook, signal: AbortSignal): Promise<string[]> {
  const google = new Reader(account, signal);
  const tried = <T>(call: Call<T>) => google.read(call).catch(() => undefined);
  const says = (lists: boolean | undefined) =>
    lists === undefined ? 'failed' : `${lists ? 'lists' : 'does not list'} the new notebook`;
  const facts = [`wXbhsf ${says((await tried(listRecentNotebooks))?.some((notebook) => notebook.id === id))}.`];
  for (const name of PAGED_CALL_IDS) {
    const call = listPage(name);
    const page = await tried({
      ...call,
      decode: (result) => ({ ...call.decode(result), skeleton: skeletonOf(result) }),
    });
    facts.push(
      page
        ? `The first page of ${name} ${says(page.ids.includes(id))}, and has the form ${page.skeleton}`
        : `${name} failed.`,
    );
  }
  await Promise.all([tried(getSharing(id)), tried(getConnectedApps(id))]);
  facts.push(
    `The run used ${lastIndexOf(account) === '0' ? "the browser's first account" : 'a further account of the browser'}.`,
  );
  return facts;
}

export const end_trial: Handler<'end_trial'> = async (_input, { caller, signal }) => {
  const scratch = (await lockOf(caller))?.notebook;
  const facts = scratch?.isScratch ? await factsAbout(scratch, signal) : [];
  const observations = trials.get(caller.session);
  trials.delete(caller.session);
  // The run makes one note and updates it once. A second update has filled it in.
  const updates = observations?.counts.get('cYAfTb');
  if (updates)
    facts.push(`A new note ${updates === 1 ? 'kept' : 'may not have kept'} the content that was sent with it.`);
  return { probes: observations?.probes ?? [], facts };
};
