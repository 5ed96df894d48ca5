import type { ErrorCode } from '../../shared/errors.ts';
import type { Caller } from '../../shared/messages.ts';
import type { Peer } from '../../shared/rpc.ts';
import { announceChange } from './changes.ts';

const CALLS_KEPT = 8;

export interface PastCall {
  number: number;
  at: number;
  client: string;
  operation: string;
  failure?: ErrorCode;
}

/** By session. Both lists are for the popup, and die with the worker. */
export const connectedClients = new Map<string, { client: string; server: Peer }>();
export const recentCalls: PastCall[] = [];

export function noteClient({ session, client }: Caller, server: Peer): void {
  connectedClients.set(session, { client, server });
}

export function noteCall({ client }: Caller, operation: string, failure?: ErrorCode): void {
  recentCalls.unshift({ number: (recentCalls[0]?.number ?? 0) + 1, at: Date.now(), client, operation, failure });
  recentCalls.splice(CALLS_KEPT);
  announceChange();
}

export function forgetServer(gone: Peer): void {
  for (const [session, { server }] of connectedClients) if (server === gone) connectedClients.delete(session);
  announceChange();
}
