import { useEffect, useState } from 'preact/hooks';
import { type Allowlist, type Entry, entryFor } from '../../shared/allowlist.ts';
import type { NotebookRow } from '../person/notebooks.ts';
import { useReplies, useReply } from './use-replies.ts';
import { ask } from './worker-client.ts';

const SLOW_AFTER_MS = 2500;

/** `problem` says why it cannot be opened. */
export type Row = NotebookRow & { problem?: string };
type Named = Pick<Row, 'id' | 'account'>;

export function keyOf({ id, account }: Named): string {
  return `${account} ${id}`;
}

export function entryOf(allowlist: Allowlist | undefined, { id, account = '' }: Named): Entry | undefined {
  return allowlist && entryFor(allowlist, id, account);
}

/** Of two rows for one notebook and account, the first stands. */
export function distinct(rows: Row[]): Row[] {
  return [...Map.groupBy(rows, keyOf).values()].flatMap((same) => same.slice(0, 1));
}

function useIsSlow(): boolean {
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), SLOW_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  return isSlow;
}

/** Each account's recent notebooks as they arrive, and a row for every entry that is not among them. */
export function useRows(allowlist: Allowlist | undefined, revoked: Row[], round: number) {
  const isSlow = useIsSlow();
  const signIn = useReply('accounts', () => ask('signedInAccounts', null), round);
  const accounts = signIn?.value ?? [];
  const lists = useReplies(new Map(accounts.map((account) => [account, () => ask('recentNotebooks', account)])), round);
  const recent = accounts.flatMap((account) => lists.get(account)?.value?.notebooks ?? []);
  const isLoaded = signIn !== undefined && accounts.every((account) => lists.has(account));

  const entries = allowlist?.notebooks ?? [];
  const titles = useReply(entries.map(keyOf).join(), () => ask('savedTitles', null), round)?.value;
  const listed = new Set(recent.flatMap((row) => entryOf(allowlist, row) ?? []).map(keyOf));
  const unlisted = isLoaded || isSlow ? entries.filter((entry) => !listed.has(keyOf(entry))) : [];
  const isSignedIn = ({ account }: Entry) => (account ? accounts.includes(account) : accounts.length > 0);
  const opened = useReplies(
    new Map(unlisted.filter(isSignedIn).map((entry) => [keyOf(entry), () => ask('notebookOf', entry)])),
    round,
  );

  function rowFor(entry: Entry): Row {
    const { id, account } = entry;
    const saved = { id, account, title: titles?.[id] ?? id };
    if (!signIn) return saved;
    if (signIn.error && signIn.error.code !== 'AUTH_REQUIRED') return { ...saved, problem: signIn.error.problem };
    if (!isSignedIn(entry)) return { ...saved, problem: `${account ?? 'This browser'} is signed out.` };
    const { value, error } = opened.get(keyOf(entry)) ?? {};
    if (!value) return { ...saved, problem: error?.problem };
    // The account that opened it may have an entry of its own, which has its own row.
    return entryOf(allowlist, value)?.account === account ? value : { ...value, account };
  }

  // In an order that a click does not change, so that no row moves under the pointer.
  const others = [...unlisted.map(rowFor), ...revoked].sort((a, b) => keyOf(a).localeCompare(keyOf(b)));
  return { rows: distinct([...recent, ...others]), signIn, accounts, lists, isLoaded, isSlow };
}
