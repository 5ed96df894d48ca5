import { type Entry, type Grant, WITH_WRITE } from './allowlist.ts';

/** Those of an entry's grants that open something. Writing needs an account, and some grants need writing. */
export function workingGrants({ account, allow }: Pick<Entry, 'account' | 'allow'>): Grant[] {
  if (account && allow.includes('write')) return allow;
  return allow.filter((grant) => grant !== 'write' && !WITH_WRITE.includes(grant));
}
