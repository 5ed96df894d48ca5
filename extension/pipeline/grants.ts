import { type AllowlistState, type Entry, entryFor, type Grant } from '../../shared/allowlist.ts';
import { BridgeError, failure, hasCode } from '../../shared/errors.ts';
import { accountsInOrder } from '../google/accounts.ts';
import { getNotebook } from '../google/notebook-row.ts';
import { Reader } from '../google/reader.ts';
import { Unread } from '../google/unread.ts';
import type { LockedNotebook } from './lock-store.ts';

export const READS_AT_ONCE = 8;

export function notAllowed(): BridgeError {
  return failure('not_allowed');
}

export function usable(allowlist: AllowlistState): AllowlistState {
  if (allowlist.fault) throw BridgeError.fromBody(allowlist.fault);
  return allowlist;
}

/** The entries that a server may see under its --account. */
export function entriesFor(allowlist: AllowlistState, account: string | undefined): Entry[] {
  return usable(allowlist).notebooks.filter((entry) => !account || !entry.account || entry.account === account);
}

export function requireEntry(allowlist: AllowlistState, { id, account }: LockedNotebook, needs: Grant[] = []): Entry {
  const entry = entryFor(usable(allowlist), id, account);
  if (!entry) throw notAllowed();
  const missing = needs.filter((grant) => !entry.allow.includes(grant));
  if (missing.length) throw failure('grant_missing', { grants: missing });
  if (needs.includes('write') && !entry.account) throw failure('entry_without_account');
  return entry;
}

export function cannotOpen(error: unknown): error is BridgeError {
  return hasCode(error, 'NOT_FOUND', 'PERMISSION_DENIED');
}

/** Reads a notebook as the given account, or else as the first signed-in account that can open it. */
export async function openNotebook(id: string, account: string | undefined, signal?: AbortSignal) {
  let refusal: unknown;
  for await (const email of account ? [account] : accountsInOrder()) {
    try {
      return { ...(await new Reader(email, signal, new Unread()).read(getNotebook(id))), account: email };
    } catch (error) {
      if (!cannotOpen(error)) throw error;
      refusal = error;
    }
  }
  throw refusal;
}
