import { type AllowlistState, entryFor, Grant } from '../../shared/allowlist.ts';
import type { HeldNotebook } from './lock-store.ts';
/** The allowlist as one session has it. Grants for a session add to an entry, and go when that entry does. */
export function withSessionTerms(allowlist: AllowlistState, held: HeldNotebook | undefined): AllowlistState {
  if (!held?.grants) return allowlist;
  const { id, account, grants } = held;
  if (held.isScratch)
    return { accounts: allowlist.accounts, notebooks: [{ id, account, allow: grants, confirm: false }] };
  const entry = entryFor(allowlist, id, account);
  if (!entry) return allowlist;
  const allow = Grant.options.filter((grant) => grants.includes(grant) || entry.allow.includes(grant));
  return { ...allowlist, notebooks: [{ ...entry, account, allow }, ...allowlist.notebooks] };
}
