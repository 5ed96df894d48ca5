import { fold } from '../../../shared/text.ts';
import type { Plan } from '../../journal/kind.ts';
import { thingWithId } from '../../journal/sighting.ts';
import type { NotebookContext } from '../../pipeline/context.ts';
import { NO_EDIT, requireChangeable } from './changeable.ts';
import { writerUnder } from './further-write.ts';
import { type Labelled, labelCreation, sourceLabels } from './label-kinds.ts';
import { labelsNamed } from './labels.ts';
import { createLabel, type Label, moveSource } from './labels-wire.ts';

function creationOf(notebook: string, name: string): Plan<{ name: string }, Label> {
  return {
    kind: labelCreation,
    items: [{ intent: { name }, identity: fold(name), label: `label ${name}` }],
    async send(sender, _items, before) {
      const all = await sender.send(createLabel(notebook, name));
      return [labelsNamed(all, name).find(({ id }) => !thingWithId(before, id))];
    },
  };
}

/** Leaves the source with just these labels, and first makes those that the notebook lacks. */
export function labellingOf(
  id: string,
  names: string[],
  context: NotebookContext,
): Plan<{ id: string; labels: string[] }, Labelled> {
  const { place } = context;
  const { notebookId } = place;
  return {
    kind: sourceLabels,
    items: [{ intent: { id, labels: names }, label: `labels of source ${id}` }],
    async prepare() {
      const [{ things }] = await Promise.all([labelCreation.read(place), requireChangeable(id, context)]);
      for (const name of names.filter((name) => !labelsNamed(things, name).length))
        await writerUnder('update_source', crypto.randomUUID(), context)(creationOf(notebookId, name));
    },
    guard: async () => NO_EDIT,
    async send(sender, _items, listing) {
      const labels = thingWithId(listing, id)?.labels ?? [];
      const held = labels.filter(({ sourceIds }) => sourceIds.includes(id));
      const wanted = names.flatMap((name) => labelsNamed(held, name)[0] ?? labelsNamed(labels, name)[0] ?? []);
      for (const label of wanted.filter((label) => !held.includes(label)))
        await sender.send(moveSource(notebookId, id, 'into', label.id));
      for (const label of held.filter((label) => !wanted.includes(label)))
        await sender.send(moveSource(notebookId, id, 'out of', label.id));
      return undefined;
    },
  };
}
