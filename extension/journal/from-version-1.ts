import type { IDBPTransaction } from 'idb';
import type { Write } from './records.ts';
import { rowOf, type Upgrade } from './schema.ts';

/** Version 1 did not record what confirmed a write. After this long it was a read and not Google's reply. */
const REPLY_WITHIN_MS = 30_000;

function wasGuessed({ kind, intent, createdAt, updatedAt }: Write): boolean {
  const hasOnlyLikeness = kind === 'artifact' || (kind === 'source' && Object(intent).type === 'file');
  return hasOnlyLikeness && updatedAt - createdAt > REPLY_WITHIN_MS;
}

/** Sets what the bridge last wrote in a note or as a source's title, so that a person's later edit shows. Writes must come oldest first. */
async function reviseClaim(write: Write, tx: Upgrade): Promise<void> {
  const claims = tx.objectStore('claims');
  const isUpdate = write.kind === 'note-update';
  const claim = await claims.get([write.place, isUpdate ? write.subject : (write.objectId ?? '')]);
  if (!claim) return;
  const { title, name, words, content } = Object(write.intent);
  const earlier = Object(claim.wrote);
  if (write.kind === 'note') claim.wrote = { title, words };
  else if (write.kind === 'source') claim.wrote = { title: title ?? name };
  else if (isUpdate && content) claim.wrote = { title: title ?? earlier.title, content };
  else if (isUpdate && claim.wrote) claim.wrote = { ...earlier, title };
  await claims.put({ ...claim, isOurs: claim.isOurs && !wasGuessed(write) });
}

export async function fromVersion1(tx: Upgrade): Promise<void> {
  const untyped = tx as unknown as IDBPTransaction<unknown, string[], 'versionchange'>;
  const writes: Write[] = await untyped.objectStore('effects').getAll();
  for (const write of writes.sort((a, b) => a.createdAt - b.createdAt)) {
    if (write.state === 'CONFIRMED') {
      write.returnedAt = write.updatedAt;
      await reviseClaim(write, tx);
    } else if (write.step === 'created' && write.objectId) {
      // The empty note or row that it waits to fill may be a person's.
      await tx.objectStore('claims').delete([write.place, write.objectId]);
      Object.assign(write, { objectId: undefined, step: undefined });
    } else if (write.kind === 'note-update') write.claimAfter = { isEdited: true };
    await tx.objectStore('writes').put(rowOf(write));
  }
  const requests = untyped.objectStore('requests');
  for (const { effectIds, ...request } of await requests.getAll())
    await requests.put({ ...request, writeIds: effectIds });
  untyped.db.deleteObjectStore('effects');
}
