import { type Claim, isOpen, type Request, type Write } from '../../extension/journal/records.ts';
import type { Store } from '../../extension/journal/store.ts';

/** What outlives a worker. A history has one notebook, so no key holds the place. */
export class Disk {
  readonly writes = new Map<string, Write>();
  readonly requests = new Map<string, Request>();
  readonly claims = new Map<string, Claim>();
}

/** Stands in for IndexedDB, which is too slow for this. Records are copied, so an unsaved change is lost. */
export function memoryStore({ writes, requests, claims }: Disk, beforeSave: () => void): Store {
  const where = async (fits: (write: Write) => boolean) =>
    [...writes.values()]
      .filter(fits)
      .map((write) => ({ ...write }))
      .sort((a, b) => a.createdAt - b.createdAt);
  const store: Partial<Store> = {
    inState: (state) => where((write) => write.state === state),
    identical: ({ fingerprint }) => where((write) => write.fingerprint === fingerprint),
    open: () => where(isOpen),
    openAbout: (_place, subject) => where((write) => isOpen(write) && write.subject === subject),
    writes: async (ids) => ids.flatMap((id) => writes.get(id) ?? []).map((write) => ({ ...write })),
    request: async (_place, key) => requests.get(key),
    claim: async (_place, id) => claims.get(id),
    async save(changed, { request, replaced = [], claims: made = [], gone = [] } = {}) {
      if (!changed.length && !request) return;
      beforeSave();
      for (const write of changed) writes.set(write.id, { ...write });
      for (const { id } of replaced) writes.delete(id);
      for (const claim of made) claims.set(claim.objectId, claim);
      for (const [, id] of gone) claims.delete(id);
      if (request) requests.set(request.key, request);
    },
    async markReturned(ids, returnedAt) {
      for (const write of ids.map((id) => writes.get(id))) {
        if (write?.state === 'CONFIRMED') write.returnedAt = returnedAt;
      }
    },
  };
  return store as Store;
}
