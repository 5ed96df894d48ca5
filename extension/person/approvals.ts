import { LRUCache } from 'lru-cache';
import browser from 'webextension-polyfill';
import * as z from 'zod';
import { Grant } from '../../shared/allowlist.ts';
import { Turns } from '../../shared/async.ts';
import { BridgeError, failure } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { Caller } from '../../shared/messages.ts';
import { waitingFor } from '../../shared/rpc.ts';
import type { Role } from '../google/sharing.ts';
import { announceChange } from '../pipeline/changes.ts';
import type { CallContext } from '../pipeline/context.ts';
import type { LockedNotebook } from '../pipeline/lock-store.ts';

const PATIENCE_MS = 120_000;
const QUIET_AFTER_DENIAL_MS = 60_000;
const PAGE = 'extension/ui/approve.html';

/** What the window says of the notebook that a session holds. */
export interface Held extends LockedNotebook {
  allow: Grant[];
  /** Undefined if that could not be read. */
  isShared?: boolean;
}

export interface Offer extends LockedNotebook {
  allow: Grant[];
  /** The client's words fit it. */
  isMatch: boolean;
}

export interface SharingQuestion {
  purpose: 'share';
  notebook: LockedNotebook;
  /** Each of `people` comes with the role that they have now. */
  invitation?: { people: { email: string; role: string }[]; role: Role; notify: boolean };
  isPublic?: boolean;
  followsLostRequest: boolean;
}

export type Question =
  | SharingQuestion
  | { purpose: 'select'; notebook: LockedNotebook; allow: Grant[] }
  | { purpose: 'allow'; notebooks: LockedNotebook[] }
  | { purpose: 'switch' | 'read'; held?: Held; offers: Offer[]; wanted: string[]; reason?: string }
  | { purpose: 'grant'; held: Held; grants: Grant[]; reason?: string }
  | { purpose: 'create'; title: string; accounts: string[]; elsewhere: string[]; held?: LockedNotebook }
  | { purpose: 'trial'; title: string; accounts: string[]; withMedia: boolean; withDrive: boolean }
  | { purpose: 'name'; name: string; accounts: string[] };

/** `picked` holds places in the question's notebooks or accounts, so an answer cannot name anything that was not asked. */
export const Consent = z.object({
  picked: z.array(z.int()),
  allow: z.array(Grant),
  confirm: z.boolean(),
  forGood: z.boolean().optional(),
});
export type Consent = z.infer<typeof Consent>;

interface Pending {
  id: string;
  caller: Caller;
  question: Question;
  /** Equal for one session's identical questions, which get one answer. */
  sameAs: string;
  settle(outcome: Consent | BridgeError): void;
}

const pending = new Set<Pending>();
const windowChanges = new Turns();
/** The sessions that have just been told no. */
const denied = new LRUCache<string, true>({ max: LIMITS.httpSessions, ttl: QUIET_AFTER_DENIAL_MS });
let windowId: number | undefined;

export function waitingCount(): number {
  return new Set([...pending].map(({ sameAs }) => sameAs)).size;
}

export function nextApproval() {
  const [first] = pending;
  if (!first) return undefined;
  const { id, caller, question } = first;
  return { id, client: caller.client, project: caller.project, question, others: waitingCount() - 1 };
}

function denyAll(reason: 'approval_not_shown' | 'approval_closed'): void {
  for (const { caller, settle } of pending) {
    if (reason === 'approval_closed') denied.set(caller.session, true);
    settle(failure(reason));
  }
}

/** A window outlives the worker that opened it, and then serves the next one. */
async function openWindow(): Promise<number | undefined> {
  const url = browser.runtime.getURL(PAGE);
  const pages = await browser.runtime.getContexts({ documentUrls: [url] });
  const popups = await browser.windows.getAll({ windowTypes: ['popup'] });
  const left = popups.find(({ id }) => pages.some((page) => page.windowId === id));
  return (left ?? (await browser.windows.create({ url, type: 'popup', width: 600, height: 520 }))).id;
}

/** One window is open while anything waits. */
function matchWindow(): void {
  announceChange();
  void windowChanges.take(['window'], async () => {
    if (pending.size && windowId === undefined) {
      windowId = await openWindow().catch(() => undefined);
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
  if (answered && !consent) denied.set(answered.caller.session, true);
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
    if (denied.has(caller.session))
      throw failure('just_denied', { seconds: Math.ceil(denied.getRemainingTTL(caller.session) / 1000) });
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
      else {
        progress({ message: 'Approved' });
        resolve(outcome);
      }
    }
    const request = { id: crypto.randomUUID(), caller, question, sameAs, settle };
    pending.add(request);
    signal.addEventListener('abort', withdraw);
    progress(waitingFor('approval'));
    matchWindow();
  });
}
