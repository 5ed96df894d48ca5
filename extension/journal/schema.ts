import type { DBSchema, IDBPDatabase, IDBPTransaction, StoreNames } from 'idb';
import { type Claim, isOpen, type PlaceKey, type Request, type State, type Write } from './records.ts';

export const VERSION = 2;

export interface JournalSchema extends DBSchema {
  writes: {
    key: string;
    value: ReturnType<typeof rowOf>;
    indexes: {
      identical: [PlaceKey, string];
      state: State;
      open: [PlaceKey, string];
      unlisted: [PlaceKey, number];
    };
  };
  requests: { key: [PlaceKey, string]; value: Request; indexes: { time: [PlaceKey, number]; age: number } };
  claims: { key: [PlaceKey, string]; value: Claim };
}
export type Upgrade = IDBPTransaction<JournalSchema, StoreNames<JournalSchema>[], 'versionchange'>;

/** Only an open write has `openSubject`, which keeps that index small. */
export function rowOf(write: Write): Write & { openSubject?: string } {
  return { ...write, openSubject: isOpen(write) ? write.subject : undefined };
}

export function createStores(db: IDBPDatabase<JournalSchema>): void {
  const writes = db.createObjectStore('writes', { keyPath: 'id' });
  writes.createIndex('identical', ['place', 'fingerprint']);
  writes.createIndex('unlisted', ['place', 'unlistedAt']);
  writes.createIndex('state', 'state');
  writes.createIndex('open', ['place', 'openSubject']);
  // Version 1 had the other two as they are now.
  if (db.objectStoreNames.contains('requests')) return;
  const requests = db.createObjectStore('requests', { keyPath: ['place', 'key'] });
  requests.createIndex('time', ['place', 'createdAt']);
  requests.createIndex('age', 'createdAt');
  db.createObjectStore('claims', { keyPath: ['place', 'objectId'] });
}
