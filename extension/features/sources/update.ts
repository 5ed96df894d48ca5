import { invalid } from '../../../shared/errors.ts';
import type { Source } from '../../google/source-row.ts';
import { notInNotebook } from '../../journal/not-in-notebook.ts';
import { thingWithId } from '../../journal/sighting.ts';
import type { Handler, NotebookContext } from '../../pipeline/context.ts';
import { requireEntry } from '../../pipeline/grants.ts';
import { openJournal } from '../../pipeline/open-journal.ts';
import { requireChangeable } from './changeable.ts';
import { refreshOf } from './drive-refresh.ts';
import { renameOf } from './given-title.ts';
import { specsWrite, urlItem } from './items.ts';
import { type SourceIntent, sourceCreation } from './kinds.ts';
import { labelCreation } from './label-kinds.ts';
import { labellingOf } from './labelling.ts';
import { distinctNames, namesOn } from './labels.ts';
import { addedSources } from './readiness.ts';
import { UpdateSteps, wasTried } from './update-steps.ts';
import { deletionOf } from './write.ts';

interface Wish {
  title?: string;
  labels?: string[];
}

/** Gives the title and the labels as they were read back. */
async function titleAndLabel(
  id: string,
  { title, labels }: Wish,
  steps: UpdateSteps,
  context: NotebookContext,
): Promise<Wish> {
  const renamed = title
    ? await steps.next('title', (write) => write(renameOf(context.place.notebookId, id, title)))
    : undefined;
  const labelled = labels && (await steps.next('labels', (write) => write(labellingOf(id, labels, context))));
  return {
    title: thingWithId(renamed?.listing, id)?.title,
    labels: labelled && namesOn(thingWithId(labelled.listing, id)?.labels ?? [], id),
  };
}

/** A retry can come after the old copy has gone. Then the journal has the address. */
async function addressOf(id: string, old: Source | undefined, key: string, { place }: NotebookContext): Promise<URL> {
  const [earlier] = await (await openJournal()).earlier(place, key);
  const intent = earlier?.kind === sourceCreation.name ? (earlier.intent as SourceIntent) : undefined;
  const url = URL.parse(old?.url ?? (intent?.type === 'url' ? intent.url : ''));
  if (url) return url;
  if (!old) throw notInNotebook('source', id, 'list_sources');
  throw invalid('Only a web page or a Drive file can be refreshed. Add the new content, and delete this source.');
}

/** Google refuses to refresh a web page. The old copy goes last, once the new one has all that it had. */
async function renew(id: string, old: Source | undefined, wish: Wish, steps: UpdateSteps, context: NotebookContext) {
  const { place, allowlist, view } = context;
  const url = await addressOf(id, old, steps.key, context);
  requireEntry(allowlist, view.locked, ['web']);
  // With an identity of its own, it is not taken for a retry of the add that made the old copy.
  const addition = specsWrite(place.notebookId, [{ ...urlItem(url), identity: ['renewal', id] }]);
  const added = await steps.first((write) => write({ ...addition, prepare: () => requireChangeable(id, context) }));
  const [copy] = (await addedSources(added, true, context)).sources;
  if (!copy) throw new Error('An add that succeeded has no source');
  const keptBoth = (why: string) => `The old copy, ${id}, was kept. ${why}`;
  const result = { source_id: copy.id, title: copy.title };
  if (copy.status !== 'ready')
    return { ...result, warning: keptBoth('The new one is not ready. Make the same call again later.') };
  if (copy.warning && (copy.words ?? 0) < (old?.words ?? 0)) return { ...result, warning: keptBoth(copy.warning) };

  // A person may have renamed or labelled it while the copy was made.
  const [sources, allLabels] = await Promise.all([sourceCreation.read(place), labelCreation.read(place)]);
  const now = thingWithId(sources, id);
  const hadLabels = now ? namesOn(allLabels.things, id) : [];
  const title = wish.title ?? (now?.isUsable && now.title !== copy.title ? now.title : undefined);
  const labels = wish.labels ?? (hadLabels.length ? hadLabels : undefined);
  const given = await titleAndLabel(copy.id, { title, labels }, steps, context);
  if (!steps.failed.length && (now || (await wasTried(place, steps.key, 'removal'))))
    await steps.next('removal', (write) => write(deletionOf(place.notebookId, [id])));
  const ending = steps.failed.length
    ? { warning: keptBoth('The same call, made again, finishes the refresh.') }
    : { replaced: id };
  return { ...result, title: given.title ?? copy.title, labels: given.labels, ...ending };
}

export const update_source: Handler<'update_source'> = async (input, context) => {
  const { source_id, title, refresh } = input;
  const labels = input.labels && distinctNames(input.labels);
  if (!title && !labels && !refresh) throw invalid('Nothing to change. Give a title, labels or refresh.');
  const steps = new UpdateSteps(input.idempotency_key, context);
  const source = refresh ? thingWithId(await sourceCreation.read(context.place), source_id) : undefined;
  if (refresh && !source?.driveId) {
    const renewed = await renew(source_id, source, { title, labels }, steps, context);
    return { ...renewed, failed: steps.failed, ...steps.report };
  }
  if (refresh) await steps.first((write) => write(refreshOf(context.place.notebookId, source_id)));
  const given = await titleAndLabel(source_id, { title, labels }, steps, context);
  return { source_id, ...given, failed: steps.failed, ...steps.report };
};
