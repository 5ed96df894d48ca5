import type { Entry } from '../../shared/allowlist.ts';
import { once } from '../../shared/async.ts';
import { swapOpenWrites } from '../link/relay.ts';
import { freshPage, lastIndexOf } from '../notebooklm/accounts.ts';
import { Reader } from '../notebooklm/reader.ts';
import { Sender } from '../notebooklm/sender.ts';
import { KINDS } from '../writes/index.ts';
import { Journal } from './journal.ts';
import type { Place } from './kind.ts';
import type { Swap } from './profiles.ts';
import { Write } from './records.ts';
import { Store } from './store.ts';

const swap: Swap = async (open) =>
  (await swapOpenWrites(open)).map(({ isRunning, writes }) => ({
    isRunning,
    writes: writes.flatMap((write) => Write.safeParse(write).data ?? []),
  }));

export const openJournal = once(async () => new Journal(await Store.open(), KINDS, swap));

/** Its reads take no signal: a write is settled even if its caller has left. */
export function placeAt(account: string, notebookId: string, entry: Entry | undefined): Place {
  const grants = entry?.account ? entry.allow : [];
  return {
    account,
    notebookId,
    google: new Reader(account),
    may: { write: grants.includes('write'), delete: grants.includes('delete') },
    async identify() {
      const before = lastIndexOf(account);
      const page = await freshPage(account);
      return { moved: before !== undefined && before !== page.index, newSender: () => new Sender(page) };
    },
  };
}
