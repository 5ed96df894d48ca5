import { Reader } from '../../google/reader.ts';
import { Unread } from '../../google/unread.ts';
import { notInNotebook } from '../../journal/not-in-notebook.ts';
import { type NotebookView, perView } from '../../pipeline/context.ts';
import { unlisted } from '../../pipeline/unlisted.ts';
import { researchCreation } from './kinds.ts';
import { justStarted, listRuns, type Run } from './wire.ts';

export const runsIn = perView(async ({ google, locked, unread }) => {
  // An import acts on one run alone, so another that is strange does not stop it.
  const reader = unread ? google : new Reader(locked.account, undefined, new Unread());
  const listed = await reader.read(listRuns(locked.id));
  const started = await unlisted(researchCreation, [locked.account, locked.id], listed);
  return [...started.map(({ id, intent }) => justStarted(id, intent)), ...listed];
});

export async function runWithId(id: string, view: NotebookView): Promise<Run> {
  const run = (await runsIn(view)).find((run) => run.id === id);
  if (!run) throw notInNotebook('research run', id, 'get_research');
  return run;
}
