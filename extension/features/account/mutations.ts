import { errorBody } from '../../../shared/errors.ts';
import { badCursor, pageOf } from '../../../shared/paging.ts';
import { isoTime } from '../../google/slots.ts';
import { isUnresolved, type PlaceKey, type Request, stateOf } from '../../journal/records.ts';
import type { Handler } from '../../pipeline/context.ts';
import { openJournal } from '../../pipeline/open-journal.ts';

const REQUESTS_READ = 60;
const IDS_SHOWN = 20;

export const list_mutations: Handler<'list_mutations'> = async ({ cursor }, { place }) => {
  const before = cursor === undefined ? Number.POSITIVE_INFINITY : Number(cursor);
  if (!(before > 0)) throw badCursor();
  const journal = await openJournal();
  const { store } = journal;
  const here: PlaceKey = [place.account, place.notebookId];
  const requests = await store.recentRequests(here, before, REQUESTS_READ);
  const recent = await store.writes([...new Set(requests.flatMap(({ writeIds }) => writeIds))]);
  const check_failed = await journal.reconcile(place, recent).then(() => undefined, errorBody);

  const describe = async ({ key, operation, writeIds, createdAt }: Request) => {
    const writes = await store.writes(writeIds);
    const ids = writes.flatMap(({ state, objectId }) => (state === 'CONFIRMED' && objectId) || []);
    const duplicates = writes.flatMap(({ duplicates }) => duplicates ?? []);
    const row = {
      idempotency_key: key,
      operation,
      state: stateOf(writes),
      at: isoTime(createdAt),
      item: (writes.find(isUnresolved) ?? writes[0])?.label,
      items: writes.length > 1 ? writes.length : undefined,
      ids: ids.length && ids.length <= IDS_SHOWN ? ids : undefined,
      possible_duplicates: duplicates.length ? duplicates : undefined,
    };
    return { row, createdAt };
  };
  const rows = await Promise.all(requests.map(describe));
  const { items } = pageOf(rows, undefined, ({ row }) => row.idempotency_key);
  const hasMore = items.length < rows.length || rows.length === REQUESTS_READ;
  const unknown = new Set(
    (await journal.unknown()).filter((write) => write.place.join() === here.join()).map(({ key }) => key),
  );
  return {
    mutations: items.map(({ row }) => row),
    unknown_count: unknown.size,
    check_failed,
    next_cursor: hasMore ? `${items.at(-1)?.createdAt}` : undefined,
  };
};

export const mark_returned: Handler<'mark_returned'> = async ({ writes }) => {
  await (await openJournal()).markReturned(writes);
  return {};
};
