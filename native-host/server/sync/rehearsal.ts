import type { SyncListing } from '../../../shared/contracts/index.ts';
import type { Remote } from './remote.ts';

/** A notebook in memory in which every write succeeds, so that a dry run takes the very steps of a real one. */
export function rehearsal(listing: SyncListing): Pick<Remote, 'list' | 'add' | 'remove'> {
  let { sources } = listing;
  return {
    list: async () => ({ ...listing, sources }),
    async add(batch) {
      sources = [...sources, ...batch.map(({ title }) => ({ id: `planned ${title}`, title, status: 'ready' }))];
      return new Map();
    },
    async remove(leaving) {
      sources = sources.filter(({ id }) => !leaving.some((source) => source.id === id));
      return new Map();
    },
  };
}
