import * as z from 'zod';
import { Email } from '../../shared/allowlist.ts';
import { accountAtIndex, peekAccounts } from '../google/accounts.ts';
import { currentAllowlist } from '../link/ask-relay.ts';
import { requireEntry } from '../pipeline/grants.ts';
import type { LockedNotebook } from '../pipeline/lock-store.ts';
import { changeLock, storedLock } from '../pipeline/locks.ts';
import { action, noInput } from './action.ts';
import { status } from './status.ts';
import { checkUnknownWrites, releaseWrites } from './unknown-writes.ts';

async function moveLock(session: string, notebook: LockedNotebook | undefined): Promise<void> {
  await changeLock(
    session,
    (lock) => lock && { ...lock, notebook, wanted: undefined, lent: undefined, releasedAt: Date.now() },
  );
}

/** A tab whose address names no account shows the first. */
async function accountOfTab(address: string): Promise<string | undefined> {
  const { searchParams, pathname } = new URL(address);
  const named = searchParams.get('authuser') ?? /^\/u\/(\d)\b/.exec(pathname)?.[1] ?? '0';
  return Email.safeParse(named.replaceAll(' ', '+')).data ?? accountAtIndex(named);
}

const session = z.uuid();

export const POPUP_ACTIONS = {
  status: action(noInput, status),
  accounts: action(noInput, () => peekAccounts()),
  accountOfTab: action(z.url(), accountOfTab),
  releaseLock: action(z.array(session), async (sessions) => {
    for (const each of sessions) await moveLock(each, undefined);
  }),
  endLoan: action(z.object({ session, id: z.string() }), async ({ session, id }) => {
    await changeLock(session, (lock) => lock && { ...lock, lent: lock.lent?.filter((lent) => lent.id !== id) });
  }),
  endGrants: action(session, async (session) => {
    await changeLock(
      session,
      (lock) => lock && { ...lock, notebook: lock.notebook && { ...lock.notebook, grants: undefined } },
    );
  }),
  // The id is the one that the button showed, in case the agent has asked for another since.
  switchLock: action(z.object({ session, id: z.string() }), async ({ session, id }) => {
    const wanted = (await storedLock(session))?.wanted;
    if (wanted?.id !== id) return;
    requireEntry(await currentAllowlist(), wanted);
    await moveLock(session, wanted);
  }),
  keepLock: action(session, async (session) => {
    await changeLock(session, (lock) => lock && { ...lock, wanted: undefined });
  }),
  checkWrites: action(noInput, () => checkUnknownWrites()),
  releaseWrite: action(z.array(z.string()), releaseWrites),
};
