import browser from 'webextension-polyfill';
import { damageOf } from '../../shared/allowlist.ts';
import { errorBody, personText } from '../../shared/errors.ts';
import { currentAllowlist } from '../link/ask-relay.ts';
import { connectedClients, recentCalls } from '../pipeline/clients.ts';
import { storedLock } from '../pipeline/locks.ts';
import { waitingCount } from './approvals.ts';
import { unknownWrites } from './unknown-writes.ts';

function clients() {
  return Promise.all(
    [...connectedClients].map(async ([session, { client }]) => {
      const { notebook, wanted } = (await storedLock(session)) ?? {};
      return { session, client, notebook, wanted };
    }),
  );
}

/** All that the pages show and that takes no request to Google. */
export async function status() {
  const link = await currentAllowlist().then(
    (allowlist) => ({ allowlist, linkProblem: undefined }),
    (error: unknown) => ({ allowlist: undefined, linkProblem: personText(errorBody(error)) }),
  );
  return { ...link, clients: await clients(), calls: recentCalls, writes: await unknownWrites() };
}

export async function showBadge(): Promise<void> {
  const { allowlist, clients, writes } = await status();
  const waiting = waitingCount() + writes.length + clients.filter(({ wanted }) => wanted).length;
  const isBroken = !allowlist || damageOf(allowlist);
  await browser.action.setBadgeBackgroundColor({ color: isBroken ? '#b3261e' : '#8a5300' });
  await browser.action.setBadgeText({ text: isBroken ? '!' : `${waiting || ''}` });
}
