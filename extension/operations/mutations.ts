import { errorBody } from '../../shared/errors.ts';
import { badCursor, pageOf } from '../../shared/paging.ts';
import { openJournal } from '../journal/open.ts';
import { isUnresolved, type PlaceKey, type Request, stateOf } from '../journal/records.ts';
import { isoTime } from '../notebooklm/slots.ts';
import type { Handler } from './context.ts';

const REQUESTS_READ = 60;
const IDS_SHOWN = 20;

export const list_mutations: Handler<'list_mutations'> = async ({ cursor }, { place }) => {
  const before = cursor === undefined ? Number.POSITIVE_INFINITY : Number(cursor);
  if (!(before > 0)) throw badCursor();
  const journal = await openJournal();
  const { store } = journal;
  const here: PlaceKey = [place.account, place.notebookId];
  const check_failed = cursor ? undefined : await journal.reconcile(place).then(() => undefined, errorBody);

  const describe = async ({ key, operation, effectIds, createdAt }: Request) => {
    const effects = await store.effects(effectIds);
    const ids = effects.flatMap(({ state, objectId }) => (state === 'CONFIRMED' && objectId) || []);
    const duplicates = effects.flatMap(({ duplicates }) => duplicates ?? []);
    const row = {
      idempotency_key: key,
      operation,
      state: stateOf(effects),
      at: isoTime(createdAt),
      item: (effects.find(isUnresolved) ?? effects[0])?.label,
      items: effects.length > 1 ? effects.length : undefined,
      ids: ids.length && ids.length <= IDS_SHOWN ? ids : undefined,
      possible_duplicates: duplicates.length ? duplicates : undefined,
    };
    return { row, createdAt };
  };
  const rows = await Promise.all((await store.recentRequests(here, before, REQUESTS_READ)).map(describe));
  const { items } = pageOf(rows, undefined, ({ row }) => row.idempotency_key);
  const hasMore = items.length < rows.length || rows.length === REQUESTS_READ;
  const unknown = new Set(
    (await store.inState('UNKNOWN')).filter((effect) => effect.place.join() === here.join()).map(({ key }) => key),
  );
  return {
    mutations: items.map(({ row }) => row),
    unknown_count: unknown.size,
    check_failed,
    next_cursor: hasMore ? `${items.at(-1)?.createdAt}` : undefined,
  };
};
