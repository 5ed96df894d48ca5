import type { Item, Plan, Thing } from '../../journal/kind.ts';
import type { NotebookContext } from '../../pipeline/context.ts';
import { openJournal } from '../../pipeline/open-journal.ts';
import { noteSourcesChanged } from '../../pipeline/source-changes.ts';

/** A key stands for one plan, so each further plan of a call goes to the journal under a key of its own. */
export function writerUnder(
  operation: string,
  key: string,
  { place, receipt }: NotebookContext,
): NotebookContext['write'] {
  return async <Intent, T extends Thing, Each extends Item<Intent>>(plan: Plan<Intent, T, Each>) => {
    const journal = await openJournal();
    const outcome = await journal.run(place, operation, key, plan).finally(() => noteSourcesChanged(place.notebookId));
    receipt.writes.push(...outcome.writes.map(({ id }) => id));
    return outcome;
  };
}
