import { type DBSchema, openDB } from 'idb';
import type { Grant } from '../../shared/allowlist.ts';
import { once } from '../../shared/async.ts';

export interface LockedNotebook {
  id: string;
  account: string;
  title: string;
}

/** With what a person has given this session alone. That ends when the lock moves. */
export interface HeldNotebook extends LockedNotebook {
  grants?: Grant[];
  /** It was made for `doctor --full`, and is on no allowlist. */
  isScratch?: boolean;
}

export interface Lock {
  session: string;
  client: string;
  project?: string;
  /** Further notebooks that a person lets this session read and ask. */
  lent?: LockedNotebook[];
  /** Absent after a person released the lock. */
  notebook?: HeldNotebook;
  /** When a person last released or switched it. From then on an older chat may mean another notebook. */
  releasedAt?: number;
  /** The last selection that the lock refused, for the popup to offer. */
  wanted?: LockedNotebook;
  usedAt: number;
}

interface Profile {
  id: string;
  signingKey: CryptoKey;
}

interface PolicySchema extends DBSchema {
  locks: { key: string; value: Lock };
  profile: { key: 'profile'; value: Profile };
}

export const policyStore = once(() =>
  openDB<PolicySchema>('policy', 1, {
    upgrade(db) {
      db.createObjectStore('locks', { keyPath: 'session' });
      db.createObjectStore('profile');
    },
  }),
);

/** The id starts with the time of installation, which gives profiles their fixed order. */
export const profile = once(async (): Promise<Profile & { isNew?: true }> => {
  const db = await policyStore();
  const stored = await db.get('profile', 'profile');
  if (stored) return stored;
  const made = {
    id: `${Date.now()}-${crypto.randomUUID().slice(0, 8)}`,
    signingKey: await crypto.subtle.generateKey({ name: 'HMAC', hash: 'SHA-256' }, false, ['sign', 'verify']),
  };
  await db.put('profile', made, 'profile');
  return { ...made, isNew: true };
});
