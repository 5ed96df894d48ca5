import browser from 'webextension-polyfill';
import { emailOf, requireEditable } from '../../../shared/allowlist.ts';
import { poll, SharedRuns, unlessAborted } from '../../../shared/async.ts';
import { failure } from '../../../shared/errors.ts';
import { NOTEBOOK_ORIGIN } from '../../../shared/notebook-link.ts';
import { waitingFor } from '../../../shared/rpc.ts';
import { peekAccounts } from '../../google/accounts.ts';
import { editAllowlist } from '../../link/ask-relay.ts';
import { askPerson, pickedAccount } from '../../person/approvals.ts';
import type { Handler } from '../../pipeline/context.ts';
import { lockOf } from '../../pipeline/locks.ts';

const SIGN_IN_WITHIN_MS = 600_000;
const ADD_ACCOUNT = `https://accounts.google.com/AddSession?continue=${encodeURIComponent(NOTEBOOK_ORIGIN)}`;

const signIns = new SharedRuns<string[] | undefined>();

async function openTab(url: string): Promise<number | undefined> {
  const tab = await browser.tabs.create({ url }).catch(async () => (await browser.windows.create({ url })).tabs?.[0]);
  if (tab?.windowId) await browser.windows.update(tab.windowId, { focused: true });
  return tab?.id;
}

/** Gives the signed-in accounts, or nothing if the person closed the tab or never signed in. */
async function signIn(email: string | undefined): Promise<string[] | undefined> {
  const isDone = (accounts: string[]) => (email ? accounts.includes(email) : accounts.length > 0);
  const before = await peekAccounts(email);
  if (isDone(before)) return before;
  const tab = await openTab(before.length ? ADD_ACCOUNT : NOTEBOOK_ORIGIN);
  const look = async () => {
    const isOpen = await browser.tabs.get(tab ?? -1).then(Boolean, () => false);
    const accounts = await peekAccounts(email).catch(() => []);
    return isDone(accounts) || !isOpen ? accounts : undefined;
  };
  const after = await poll(look, { forMs: SIGN_IN_WITHIN_MS, firstPauseMs: 500, maxPauseMs: 3000 });
  return after && isDone(after) ? after : undefined;
}

export const setup_auth: Handler<'setup_auth'> = async (_input, context) => {
  const { allowlist, caller, signal, progress } = context;
  if (caller.account) requireEditable(allowlist);
  const email =
    (await lockOf(caller))?.notebook?.account ?? (caller.account && emailOf(allowlist.accounts, caller.account));
  progress(waitingFor('sign_in'));
  const accounts = await unlessAborted(
    signIns.join(email ?? '', () => signIn(email)),
    signal,
  );
  if (!accounts) throw failure('sign_in_not_done', { account: email });
  if (email || !caller.account) return {};
  const consent = await askPerson({ purpose: 'name', name: caller.account, accounts }, context);
  await editAllowlist({ edit: 'name', name: caller.account, account: pickedAccount(accounts, consent) });
  return {};
};
