import { type Allowlist, entryFor } from '../../shared/allowlist.ts';
import { googleTime } from '../google/clock.ts';
import type { Place } from '../journal/kind.ts';
import type { PlaceKey, Write } from '../journal/records.ts';
import { currentAllowlist } from '../link/ask-relay.ts';
import { announceChange } from '../pipeline/changes.ts';
import { policyStore } from '../pipeline/lock-store.ts';
import { openJournal, placeAt } from '../pipeline/open-journal.ts';

async function newestFirst(): Promise<Write[]> {
  return (await (await openJournal()).unknown()).sort((a, b) => b.createdAt - a.createdAt);
}

function placeOf([account, id]: PlaceKey, allowlist: Allowlist | undefined): Place {
  return placeAt(account, id, allowlist && entryFor(allowlist, id, account));
}

/** One row for each request. */
export async function unknownWrites() {
  const writes = await newestFirst();
  const locks = writes.length ? await (await policyStore()).getAll('locks') : [];
  const titles = new Map(locks.map(({ notebook }) => [notebook?.id, notebook?.title]));
  return [...Map.groupBy(writes, ({ place, key }) => `${place} ${key}`).values()].flatMap((group) =>
    group.slice(0, 1).map(({ operation, label, createdAt, place: [, notebookId] }) => ({
      ids: group.map(({ id }) => id),
      operation,
      label,
      at: createdAt,
      notebookId,
      notebookTitle: titles.get(notebookId),
    })),
  );
}

/** Reads each notebook that has an unknown write of at most this age. */
export async function checkUnknownWrites(withinMs = Number.POSITIVE_INFINITY): Promise<void> {
  const writes = (await newestFirst()).filter(({ createdAt }) => googleTime() - createdAt < withinMs);
  if (!writes.length) return;
  const [journal, allowlist] = await Promise.all([openJournal(), currentAllowlist()]);
  const places = new Map(writes.map(({ place }) => [place.join(), placeOf(place, allowlist)]));
  await Promise.all([...places.values()].map((place) => journal.reconcile(place))).finally(announceChange);
}

/** The ids are those of one row, and so of one notebook. */
export async function releaseWrites(ids: string[]): Promise<void> {
  const writes = (await newestFirst()).filter(({ id }) => ids.includes(id));
  const [first] = writes;
  if (!first) return;
  const allowlist = await currentAllowlist().catch(() => undefined);
  await (await openJournal()).release(placeOf(first.place, allowlist), writes);
}
