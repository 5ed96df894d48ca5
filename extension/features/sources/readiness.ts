import { poll } from '../../../shared/async.ts';
import { errorBody, invalid } from '../../../shared/errors.ts';
import type { Source } from '../../google/source-row.ts';
import { AllFailed, failedItems, failuresOf, type Outcome } from '../../journal/outcome.ts';
import type { NotebookContext } from '../../pipeline/context.ts';
import { openJournal } from '../../pipeline/open-journal.ts';
import { addedRow } from './added-row.ts';
import { duplicatesIn } from './duplicates.ts';
import { withItsTitle } from './given-title.ts';
import { mayRecover, type SourceIntent, sourceCreation } from './kinds.ts';

const READY_WITHIN_MS = 600_000;
const RECOVERY_MS = 30_000;
const UNREADABLE =
  'Google could not read the content. The failed source stays in the notebook: delete it before adding it again.';

/** Follows confirmed sources until Google has processed them, and then gives each the title that was asked for. */
export async function processed(outcome: Outcome<Source>, wait: boolean, context: NotebookContext) {
  const { place, progress, signal } = context;
  const journal = await openJournal();
  const startedAt = Date.now();
  let { writes, listing } = outcome;
  let needsRead = false;

  const confirmed = () => {
    const byId = new Map(listing.things.map((source) => [source.id, source]));
    return writes
      .filter(({ state }) => state === 'CONFIRMED')
      .map((write) => ({ write, source: byId.get(write.objectId ?? '') }));
  };
  const isUnsettled = ({ write, source }: ReturnType<typeof confirmed>[number]) =>
    source?.status === 'failed'
      ? mayRecover(write.intent as SourceIntent, source) && Date.now() - (wait ? startedAt : Date.now()) < RECOVERY_MS
      : source?.status === 'processing' || source?.status === 'pending';

  const step = async () => {
    if (needsRead) {
      // The write has landed, so a read that fails must not turn it into an error.
      const fresh = await sourceCreation.read(place).catch(() => undefined);
      if (!fresh) return true;
      [writes, listing] = [await journal.review(place, sourceCreation, writes, fresh), fresh];
    }
    needsRead = true;
    const rows = confirmed();
    const waiting = rows.filter(isUnsettled).length;
    if (!wait || !waiting) return true;
    progress({ message: 'Google is processing the sources', done: rows.length - waiting, total: rows.length });
    return undefined;
  };
  await poll(step, { forMs: READY_WITHIN_MS, maxPauseMs: 3000, signal });

  const rows = confirmed();
  const unreadable = rows.filter((row) => row.source?.status === 'failed' && !isUnsettled(row));
  const failures = [
    ...failuresOf(writes),
    ...unreadable.map(({ write }) => ({
      write,
      error: { ...errorBody(invalid(UNREADABLE)), source_id: write.objectId },
    })),
  ];
  const duplicates = duplicatesIn(listing.things);
  const sources = await Promise.all(
    rows
      .filter((row) => !unreadable.includes(row))
      .map(async ({ write, source: asAdded }) => {
        const { source, warning } = await withItsTitle(write, asAdded, context);
        const row = addedRow(
          write.objectId ?? '',
          { intent: write.intent as SourceIntent, label: write.label },
          source,
        );
        return { ...row, duplicate_of: duplicates.get(row.id), warning: warning ?? row.warning };
      }),
  );
  return { sources, failures };
}

/** The result of an add. */
export async function addedSources(outcome: Outcome<Source>, wait: boolean, context: NotebookContext) {
  const { sources, failures } = await processed(outcome, wait, context);
  if (!sources.length) throw new AllFailed(failures);
  return { sources, failed: failedItems(failures), ...outcome.report };
}
