import { type AllowlistState, entryFor, Grant } from '../../shared/allowlist.ts';
import type { HeldNotebook, LockedNotebook } from './lock-store.ts';
/** The allowlist as one session has it. Grants for a session add to an entry, and go when that entry does. */
export function withSessionTerms(allowlist: AllowlistState, held: HeldNotebook | undefined): AllowlistState {
  if (!held?.grants) return allowlist;
  const { id, account, grants } = held;
  if (held.isScratch)
    return { accounts: allowlist.accounts, notebooks: [{ id, account, allow: grants, confirm: false }] };
  const entry = entryFor(allowlist, id, account);
  if (!entry) return allowlist;
  const own = entry.account ? entry.allow : [];
  const allow = Grant.options.filter((grant) => grants.includes(grant) || own.includes(grant));
  return { ...allowlist, notebooks: [{ ...entry, account, allow }, ...allowlist.notebooks] };
}

/** A lent notebook comes with none of its grants. */
export function asLent(allowlist: AllowlistState, { id }: LockedNotebook): AllowlistState {
  const notebooks = allowlist.notebooks.map((entry) => (entry.id === id ? { ...entry, allow: [] } : entry));
  return { ...allowlist, notebooks };
}
