import browser from 'webextension-polyfill';
import { damageOf } from '../../shared/allowlist.ts';
import { errorBody, personText } from '../../shared/errors.ts';
import { currentAllowlist } from '../link/ask-relay.ts';
import { connectedClients, recentCalls } from '../pipeline/clients.ts';
import { type Lock, policyStore } from '../pipeline/lock-store.ts';
import { nextApproval, waitingCount } from './approvals.ts';
import { unknownWrites } from './unknown-writes.ts';

/** Every session that is connected, and every lock, which holds whether or not its session is. */
async function clients() {
  const locks = new Map((await (await policyStore()).getAll('locks')).map((lock) => [lock.session, lock]));
  const held = [...locks.values()].filter(({ notebook }) => notebook);
  const sessions = new Map<string, Pick<Lock, 'client' | 'project' | 'usedAt'>>([
    ...held.map((lock) => [lock.session, lock] as const),
    ...connectedClients,
  ]);
  return [...sessions].map(([session, { client, project, usedAt }]) => {
    const { notebook, wanted, lent = [] } = locks.get(session) ?? {};
    const connected = connectedClients.get(session);
    const account = notebook?.account ?? connected?.account;
    return { session, client, project, account, usedAt, isConnected: Boolean(connected), notebook, wanted, lent };
  });
}

function approvalWaiting() {
  const next = nextApproval();
  return next && { client: next.client, project: next.project, others: next.others };
}

/** All that the pages show and that takes no request to Google. */
export async function status() {
  const link = await currentAllowlist().then(
    (allowlist) => ({ allowlist, linkProblem: undefined }),
    (error: unknown) => ({ allowlist: undefined, linkProblem: personText(errorBody(error)) }),
  );
  return {
    ...link,
    approval: approvalWaiting(),
    clients: await clients(),
    calls: recentCalls,
    writes: await unknownWrites(),
  };
}

export async function showBadge(): Promise<void> {
  const { allowlist, clients, writes } = await status();
  const asking = clients.filter(({ wanted, isConnected }) => wanted && isConnected);
  const waiting = waitingCount() + writes.length + asking.length;
  const isBroken = !allowlist || damageOf(allowlist);
  await browser.action.setBadgeBackgroundColor({ color: isBroken ? '#b3261e' : '#8a5300' });
  await browser.action.setBadgeText({ text: isBroken ? '!' : `${waiting || ''}` });
}
