import type { Source } from '../../google/source-row.ts';
import { mayBeRetried } from '../../journal/adoption.ts';
import { fingerprintOf } from '../../journal/digest.ts';
import { keyOf } from '../../journal/kind.ts';
import { isUnresolved, type Write } from '../../journal/records.ts';
import type { NotebookContext } from '../../pipeline/context.ts';
import { openJournal } from '../../pipeline/open-journal.ts';
import type { SourceItem } from '../sources/items.ts';
import { present, sourceCreation } from '../sources/kinds.ts';
import type { Run } from './wire.ts';

/** A report is known only by its title, which an older source can have too. */
function holds(source: Source, { intent }: SourceItem, run: Run): boolean {
  if (source.status === 'failed' || !sourceCreation.resembles(intent, source)) return false;
  return intent.type !== 'text' || (source.createdAt ?? 0) >= (run.createdAt ?? 0);
}

/**
 * Parts the results that the notebook has from those that go to the journal. A retry goes there although its
 * source is present, so that it replays, or settles what is unknown.
 */
export async function sortOut(items: SourceItem[], run: Run, key: string, { view, place }: NotebookContext) {
  const journal = await openJournal();
  const [{ sources }, underKey] = await Promise.all([view.notebook(), journal.earlier(place, key)]);
  const listed = present(sources);
  const due: SourceItem[] = [];
  const held = new Map<Source, SourceItem>();
  for (const item of items) {
    const copies = listed.filter((source) => holds(source, item, run));
    const fingerprint = await fingerprintOf(sourceCreation, item.identity ?? item.intent);
    const isRetried = (write: Write) =>
      isUnresolved(write) || (mayBeRetried(write) && copies.some(({ id }) => id === write.objectId));
    const isRetry = async () =>
      underKey.some((write) => write.fingerprint === fingerprint) ||
      (await journal.store.identical({ place: keyOf(place), fingerprint })).some(isRetried);
    if (copies[0] && !(await isRetry())) held.set(copies[0], item);
    else due.push(item);
  }
  const madeUnderKey = new Set(underKey.flatMap((write) => (write.key === key && write.objectId) || []));
  const wasPresent = new Set(listed.map(({ id }) => id).filter((id) => !madeUnderKey.has(id)));
  return { due, held, wasPresent };
}
