import type { ErrorCode } from '../../shared/errors.ts';
import type { Caller } from '../../shared/messages.ts';
import type { Peer } from '../../shared/rpc.ts';
import { announceChange } from './changes.ts';
import { changeLock, storedLock } from './locks.ts';
import { noteSender } from './write-remarks.ts';

const CALLS_KEPT = 8;
const STORED_USE_GRAIN_MS = 60_000;

export interface PastCall {
  number: number;
  at: number;
  client: string;
  operation: string;
  failure?: ErrorCode;
}

interface ConnectedClient extends Pick<Caller, 'client' | 'project' | 'account'> {
  server: Peer;
  usedAt: number;
}

/** By session. Both lists are for the popup, and die with the worker. */
export const connectedClients = new Map<string, ConnectedClient>();
export const recentCalls: PastCall[] = [];

/** A lock outlives the worker, so its last use has to. */
async function storeUse(session: string, usedAt: number): Promise<void> {
  const stored = await storedLock(session);
  if (stored && usedAt - stored.usedAt > STORED_USE_GRAIN_MS)
    await changeLock(session, (lock) => lock && { ...lock, usedAt });
}

export function noteClient({ session, client, project, account }: Caller, server: Peer): void {
  const usedAt = Date.now();
  connectedClients.set(session, { client, project, account, server, usedAt });
  void storeUse(session, usedAt);
}

export function noteCall(caller: Caller, operation: string, failure?: ErrorCode): void {
  const { client } = caller;
  if (failure === 'MUTATION_UNKNOWN') void noteSender(caller, operation);
  recentCalls.unshift({ number: (recentCalls[0]?.number ?? 0) + 1, at: Date.now(), client, operation, failure });
  recentCalls.splice(CALLS_KEPT);
  announceChange();
}

export function forgetServer(gone: Peer): void {
  for (const [session, { server }] of connectedClients) if (server === gone) connectedClients.delete(session);
  announceChange();
}
