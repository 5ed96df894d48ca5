import pLimit from 'p-limit';
import { type Entry, entryFor, resolveAccount } from '../../../shared/allowlist.ts';
import type { NotebookList } from '../../../shared/contracts/index.ts';
import { accountsInOrder } from '../../google/accounts.ts';
import { listRecentNotebooks } from '../../google/notebook-list.ts';
import type { NotebookSummary } from '../../google/notebook-row.ts';
import { Reader } from '../../google/reader.ts';
import { Unread } from '../../google/unread.ts';
import type { CallContext, Handler } from '../../pipeline/context.ts';
import { cannotOpen, entriesFor, openNotebook, READS_AT_ONCE, requireEntry } from '../../pipeline/grants.ts';
import { lockOf } from '../../pipeline/locks.ts';

type Found = NotebookSummary & { account: string };

/** Google's list saves a read for each notebook that is on it. Nothing fails for want of it. */
async function recentById(account: string, signal: AbortSignal): Promise<Map<string, Found>> {
  const rows = await new Reader(account, signal, new Unread()).read(listRecentNotebooks).catch(() => []);
  return new Map(rows.map((row) => [row.id, { ...row, account }]));
}

export async function describeEntries(entries: Entry[], { caller, allowlist, signal }: CallContext) {
  const pinned = resolveAccount(allowlist, caller.account);
  const needsFirst = !pinned && entries.some((entry) => !entry.account);
  const first: string | undefined = needsFirst ? (await accountsInOrder().next()).value : pinned;
  const recent = new Map<string, Promise<Map<string, Found>>>();
  const limit = pLimit(READS_AT_ONCE);

  async function find({ id, account }: Entry): Promise<Found> {
    const likely = account ?? first;
    if (likely && entries.length > 1) {
      recent.set(likely, recent.get(likely) ?? recentById(likely, signal));
      const listed = (await recent.get(likely))?.get(id);
      if (listed) return listed;
    }
    return limit(() => openNotebook(id, account ?? pinned, signal));
  }

  const results = await Promise.all(
    entries.map((entry) =>
      find(entry).catch((error) =>
        cannotOpen(error) ? { id: entry.id, reason: error.message } : Promise.reject(error),
      ),
    ),
  );
  const notebooks = new Map<string, NotebookList['notebooks'][number]>();
  for (const found of results) {
    if ('reason' in found) continue;
    const { id, title, account, sourceCount } = found;
    notebooks.set(id + account, {
      id,
      title,
      account,
      source_count: sourceCount,
      allow: entryFor(allowlist, id, account)?.allow ?? [],
    });
  }
  return { notebooks: [...notebooks.values()], unavailable: results.filter((result) => 'reason' in result) };
}

export const list_notebooks: Handler<'list_notebooks'> = async ({ only }, context) => {
  const { allowlist, caller } = context;
  const { notebook: locked, lent = [] } = (await lockOf(caller)) ?? {};
  if (!locked) {
    const entries = entriesFor(allowlist, resolveAccount(allowlist, caller.account));
    return {
      ...(await describeEntries(
        entries.filter(({ id }) => !only || id === only),
        context,
      )),
      locked: false,
    };
  }
  const held = [locked, ...lent.filter(({ id, account }) => entryFor(allowlist, id, account))];
  const entries = held.map((notebook) => ({ ...requireEntry(allowlist, notebook), account: notebook.account }));
  const { notebooks, unavailable } = await describeEntries(entries, context);
  const rows = notebooks.map((row) => (row.id === locked.id ? row : { ...row, allow: [], lent: true }));
  return { notebooks: rows, unavailable, locked: true };
};
