import { entryFor } from '../../shared/allowlist.ts';
import { openJournal, placeAt } from '../journal/open.ts';
import type { Effect } from '../journal/records.ts';
import { currentAllowlist } from '../link/relay.ts';
import { policyStore } from '../policy/store.ts';
import { announceChange } from './changes.ts';

async function unknownEffects(): Promise<Effect[]> {
  return (await (await openJournal()).store.inState('UNKNOWN')).sort((a, b) => b.createdAt - a.createdAt);
}

/** One row for each request. */
export async function unknownWrites() {
  const effects = await unknownEffects();
  const locks = effects.length ? await (await policyStore()).getAll('locks') : [];
  const titles = new Map(locks.map(({ notebook }) => [notebook?.id, notebook?.title]));
  return [...Map.groupBy(effects, ({ place, key }) => `${place} ${key}`).values()].flatMap((group) =>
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

/** Reads each notebook that has an unknown write made after `since`. */
export async function checkUnknownWrites(since = 0): Promise<void> {
  const effects = (await unknownEffects()).filter(({ createdAt }) => createdAt > since);
  if (!effects.length) return;
  const [journal, allowlist] = await Promise.all([openJournal(), currentAllowlist()]);
  const places = new Map(effects.map(({ place }) => [place.join(), place]));
  await Promise.all(
    [...places.values()].map(([account, id]) =>
      journal.reconcile(placeAt(account, id, entryFor(allowlist, id, account))),
    ),
  ).finally(announceChange);
}
