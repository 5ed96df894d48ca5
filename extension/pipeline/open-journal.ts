import type { Entry } from '../../shared/allowlist.ts';
import { once } from '../../shared/async.ts';
import { freshPage, lastIndexOf } from '../google/accounts.ts';
import { Reader } from '../google/reader.ts';
import { Sender } from '../google/sender.ts';
import { Journal } from '../journal/journal.ts';
import type { Kind, Place } from '../journal/kind.ts';
import type { Swap } from '../journal/profiles.ts';
import { Write } from '../journal/records.ts';
import { Store } from '../journal/store.ts';
import { swapOpenWrites } from '../link/ask-relay.ts';

const swap: Swap = async (open) =>
  (await swapOpenWrites(open)).map(({ isRunning, writes }) => ({
    isRunning,
    writes: writes.flatMap((write) => Write.safeParse(write).data ?? []),
  }));

let knownKinds: Kind[] = [];

/** The worker does this first, since the features that hold the kinds import this file. */
export function provideKinds(kinds: Kind[]): void {
  knownKinds = kinds;
}

export const openJournal = once(async () => new Journal(await Store.open(), knownKinds, swap));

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
