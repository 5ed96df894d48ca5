import { type BridgeError, failure } from '../../shared/errors.ts';
import type { Caller } from '../../shared/messages.ts';
import type { HeldNotebook, LockedNotebook } from './lock-store.ts';
import { type Lock, policyStore, profile } from './lock-store.ts';

const DAY_MS = 86_400_000;
const KEPT_UNUSED_MS = 90 * DAY_MS;
const encoder = new TextEncoder();

/** Whatever was read or written last. This worker is the store's only user. */
const cache = new Map<string, Lock>();
const verifiedTokens = new Map<string, string>();

export function sessionLocked(): BridgeError {
  return failure('locked_to_another');
}

export async function tokenFor(session: string): Promise<string> {
  return new Uint8Array(
    await crypto.subtle.sign('HMAC', (await profile()).signingKey, encoder.encode(session)),
  ).toHex();
}

async function isGenuine(session: string, token: string): Promise<boolean> {
  if (verifiedTokens.get(session) === token) return true;
  if (!/^[0-9a-f]{64}$/.test(token)) return false;
  const genuine = await crypto.subtle.verify(
    'HMAC',
    (await profile()).signingKey,
    Uint8Array.fromHex(token),
    encoder.encode(session),
  );
  if (genuine) verifiedTokens.set(session, token);
  return genuine;
}

export async function storedLock(session: string): Promise<Lock | undefined> {
  const lock = cache.get(session) ?? (await (await policyStore()).get('locks', session));
  if (lock && !cache.has(session)) cache.set(session, lock);
  return cache.get(session);
}

/** Reads and writes in one transaction, so that of two racing changes one sees the other. */
export async function changeLock(
  session: string,
  change: (lock: Lock | undefined) => Lock | undefined,
): Promise<Lock | undefined> {
  const tx = (await policyStore()).transaction('locks', 'readwrite', { durability: 'strict' });
  const lock = change(await tx.store.get(session));
  await Promise.all([lock ? tx.store.put(lock) : tx.store.delete(session), tx.done]);
  if (lock) cache.set(session, lock);
  else for (const map of [cache, verifiedTokens]) map.delete(session);
  return lock;
}

/** The token names a record; the record decides. */
export async function lockOf({ session, token }: Caller): Promise<Lock | undefined> {
  const lock = token && (await isGenuine(session, token)) ? await storedLock(session) : undefined;
  if (!lock || Date.now() - lock.usedAt < DAY_MS) return lock;
  return changeLock(session, (lock) => lock && { ...lock, usedAt: Date.now() });
}

/** A selection that began while the lock was held has passed no approval, so it cannot take a lock that was released meanwhile. */
export async function acquireLock(
  { session, client, project }: Caller,
  notebook: HeldNotebook,
  mayTake: boolean,
): Promise<void> {
  const lock = await changeLock(session, (lock) => {
    const isOurs = lock?.notebook?.id === notebook.id;
    const isFree = !lock?.notebook && mayTake;
    if (isOurs || isFree) return { ...lock, session, client, project, notebook, usedAt: Date.now() };
    return lock && { ...lock, wanted: notebook };
  });
  if (lock?.notebook?.id !== notebook.id) throw sessionLocked();
}

/** Servers that were killed leave their locks behind. */
export async function expireLocks(): Promise<void> {
  for (const { session, usedAt } of await (await policyStore()).getAll('locks')) {
    if (Date.now() - usedAt > KEPT_UNUSED_MS) await changeLock(session, () => undefined);
  }
}

/** Only for a person's click. What was lent or granted for the old notebook does not follow. */
export async function moveLock(
  { session, client, project, token }: Caller,
  notebook: LockedNotebook,
): Promise<boolean> {
  const lock = await changeLock(session, (lock) => {
    // A token without a lock here is another profile's.
    const releasedAt = lock?.notebook || (token && !lock) ? Date.now() : lock?.releasedAt;
    return { session, client, project, notebook, releasedAt, usedAt: Date.now() };
  });
  return lock?.releasedAt !== undefined;
}
