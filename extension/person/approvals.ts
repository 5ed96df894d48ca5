import browser from 'webextension-polyfill';
import * as z from 'zod';
import { Grant } from '../../shared/allowlist.ts';
import { Turns } from '../../shared/async.ts';
import { BridgeError, failure } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import { waitingFor } from '../../shared/rpc.ts';
import { announceChange } from '../pipeline/changes.ts';
import type { CallContext } from '../pipeline/context.ts';
import type { LockedNotebook } from '../pipeline/lock-store.ts';

const PATIENCE_MS = 120_000;

export type Question =
  | { purpose: 'select'; notebook: LockedNotebook; allow: Grant[] }
  | { purpose: 'allow'; notebooks: LockedNotebook[] }
  | { purpose: 'create'; title: string; accounts: string[] }
  | { purpose: 'trial'; title: string; accounts: string[]; withMedia: boolean; withDrive: boolean }
  | { purpose: 'name'; name: string; accounts: string[] };

/** `picked` holds places in the question's notebooks or accounts, so an answer cannot name anything that was not asked. */
export const Consent = z.object({ picked: z.array(z.int()), allow: z.array(Grant), confirm: z.boolean() });
export type Consent = z.infer<typeof Consent>;

interface Pending {
  id: string;
  client: string;
  question: Question;
  /** Equal for one session's identical questions, which get one answer. */
  sameAs: string;
  settle(outcome: Consent | BridgeError): void;
}

const pending = new Set<Pending>();
const windowChanges = new Turns();
let windowId: number | undefined;

export function waitingCount(): number {
  return new Set([...pending].map(({ sameAs }) => sameAs)).size;
}

export function nextApproval() {
  const [first] = pending;
  if (!first) return undefined;
  const { id, client, question } = first;
  return { id, client, question, others: waitingCount() - 1 };
}

function denyAll(reason: 'approval_not_shown' | 'approval_closed'): void {
  for (const { settle } of pending) settle(failure(reason));
}

/** One window is open while anything waits. */
function matchWindow(): void {
  announceChange();
  void windowChanges.take(['window'], async () => {
    if (pending.size && windowId === undefined) {
      const url = browser.runtime.getURL('extension/ui/approve.html');
      const height = nextApproval()?.question.purpose === 'select' ? 360 : 700;
      windowId = (await browser.windows.create({ url, type: 'popup', width: 600, height }).catch(() => undefined))?.id;
      if (windowId === undefined) denyAll('approval_not_shown');
    } else if (!pending.size && windowId !== undefined) {
      const closing = windowId;
      windowId = undefined;
      await browser.windows.remove(closing).catch(() => {});
    }
  });
}

/** The window can go behind another. */
export async function showWindow(): Promise<void> {
  if (windowId !== undefined) await browser.windows.update(windowId, { focused: true, state: 'normal' });
}

export function onWindowClosed(closed: number): void {
  void windowChanges.take(['window'], async () => {
    if (closed !== windowId) return;
    windowId = undefined;
    denyAll('approval_closed');
  });
}

export function decide(id: string, consent: Consent | undefined): void {
  const answered = [...pending].find((each) => each.id === id);
  for (const { sameAs, settle } of pending)
    if (sameAs === answered?.sameAs) settle(consent ?? failure('approval_refused'));
}

export function pickedAccount(accounts: string[], { picked }: Consent): string {
  const account = accounts.find((_, index) => picked.includes(index));
  if (!account) throw failure('no_account_picked');
  return account;
}

/** Resolves only on a click in the extension's own window. */
export function askPerson(question: Question, { caller, signal, progress }: CallContext): Promise<Consent> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const sameAs = JSON.stringify([caller.session, question]);
    if (waitingCount() >= LIMITS.pendingApprovals && ![...pending].some((each) => each.sameAs === sameAs))
      throw failure('approvals_waiting', { count: LIMITS.pendingApprovals });
    const withdraw = () => settle(failure('approval_withdrawn'));
    const timer = setTimeout(
      () => settle(failure('approval_unanswered', { seconds: PATIENCE_MS / 1000 })),
      PATIENCE_MS,
    );
    function settle(outcome: Consent | BridgeError): void {
      clearTimeout(timer);
      signal.removeEventListener('abort', withdraw);
      pending.delete(request);
      matchWindow();
      if (outcome instanceof BridgeError) reject(outcome);
      else resolve(outcome);
    }
    const request = { id: crypto.randomUUID(), client: caller.client, question, sameAs, settle };
    pending.add(request);
    signal.addEventListener('abort', withdraw);
    progress(waitingFor('approval'));
    matchWindow();
  });
}
