import { type Allowlist, entryFor } from '../../shared/allowlist.ts';
import { poll, Turns } from '../../shared/async.ts';
import { errorBody, personText } from '../../shared/errors.ts';
import { googleTime } from '../google/clock.ts';
import type { Place } from '../journal/kind.ts';
import type { PlaceKey, Write } from '../journal/records.ts';
import { currentAllowlist, savedTitles } from '../link/ask-relay.ts';
import { announceChange } from '../pipeline/changes.ts';
import { policyStore } from '../pipeline/lock-store.ts';
import { openJournal, placeAt } from '../pipeline/open-journal.ts';
import { type Check, forgetSettled, noteCheck, remarksOn } from '../pipeline/write-remarks.ts';

const PATIENCE_MS = 3000;

async function newestFirst(): Promise<Write[]> {
  return (await (await openJournal()).unknown()).sort((a, b) => b.createdAt - a.createdAt);
}

function placeOf([account, id]: PlaceKey, allowlist: Allowlist | undefined): Place {
  return placeAt(account, id, allowlist && entryFor(allowlist, id, account));
}

async function titleOf(notebookId: string): Promise<string | undefined> {
  const locks = await (await policyStore()).getAll('locks');
  const held = locks.find(({ notebook }) => notebook?.id === notebookId)?.notebook;
  return held?.title ?? (await savedTitles().catch(() => undefined))?.[notebookId];
}

async function rowOf(first: Write, request: Write[]) {
  const { operation, kind, label, targetTitle, createdAt, place } = first;
  const [account, notebookId] = place;
  const { sender, check } = await remarksOn(first);
  return {
    ids: request.map(({ id }) => id),
    operation,
    kind,
    label: targetTitle || label,
    at: createdAt,
    account,
    notebookId,
    notebookTitle: notebookId ? (sender?.notebookTitle ?? (await titleOf(notebookId))) : undefined,
    client: sender?.client,
    project: sender?.project,
    check,
  };
}

/** One row for each request. */
export async function unknownWrites() {
  const requests = Map.groupBy(await newestFirst(), ({ place, key }) => `${place} ${key}`);
  return Promise.all([...requests.values()].flatMap((request) => (request[0] ? rowOf(request[0], request) : [])));
}

async function checkPlace(place: PlaceKey): Promise<Check> {
  try {
    const [journal, allowlist] = await Promise.all([openJournal(), currentAllowlist()]);
    // The journal passes over a write that a call, or the rest of a failed check, is working on.
    const isFree = await poll(async () => !journal.isBusy || undefined, { forMs: PATIENCE_MS });
    await journal.reconcile(placeOf(place, allowlist));
    return { at: Date.now(), found: isFree ? 'no sign' : 'busy' };
  } catch (error) {
    return { at: Date.now(), found: 'failure', problem: personText(errorBody(error)) };
  }
}

const checks = new Turns();

/** Reads each notebook that has an unknown write of at most this age, in turn, so that no check finds the journal busy with another. */
export function checkUnknownWrites(withinMs = Number.POSITIVE_INFINITY): Promise<void> {
  return checks.take(['check'], async () => {
    await forgetSettled();
    for (const writes of Map.groupBy(await newestFirst(), ({ place }) => place.join()).values()) {
      const [newest] = writes;
      if (!newest || googleTime() - newest.createdAt >= withinMs) continue;
      await noteCheck(writes, await checkPlace(newest.place));
      announceChange();
    }
  });
}

/** The ids are those of one row, and so of one notebook. */
export async function releaseWrites(ids: string[]): Promise<void> {
  const writes = (await newestFirst()).filter(({ id }) => ids.includes(id));
  const [first] = writes;
  if (!first) return;
  const allowlist = await currentAllowlist().catch(() => undefined);
  await (await openJournal()).release(placeOf(first.place, allowlist), writes);
  await forgetSettled();
}
