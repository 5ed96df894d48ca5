import { once } from '../../../shared/async.ts';
import type { Change, Named, Plan } from '../../journal/kind.ts';
import { NO_EDIT } from './changeable.ts';
import { sourceCreation } from './kinds.ts';
import { checkStaleness, refreshSource } from './wire.ts';

interface Refreshable {
  id: string;
  revision: string;
  /** It costs a call, so it is asked only of a target. */
  isStale(): Promise<boolean | undefined>;
}

export const sourceRefresh: Change<{ id: string }, Refreshable> & Named<'source-refresh'> = {
  type: 'change',
  name: 'source-refresh',
  noun: 'Drive source',
  listedBy: 'list_sources',
  async read(place) {
    const { things } = await sourceCreation.read(place);
    const check = (id: string) => place.google.read(checkStaleness(place.notebookId, id)).catch(() => undefined);
    return { things: things.map(({ id, revision = '' }) => ({ id, revision, isStale: once(() => check(id)) })) };
  },
  subject: ({ id }) => id,
  observe: async (_intent, { revision }) => [revision],
  isDone: async (_intent, source, [before]) =>
    source !== undefined && (source.revision !== before || (await source.isStale()) === false),
};

export function refreshOf(notebook: string, id: string): Plan<{ id: string }, Refreshable> {
  return {
    kind: sourceRefresh,
    items: [{ intent: { id }, label: `refresh of source ${id}` }],
    guard: async () => NO_EDIT,
    send: (sender) => sender.send(refreshSource(notebook, id)).then(() => undefined),
  };
}
