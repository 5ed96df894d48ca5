import { BridgeError } from '../../../shared/errors.ts';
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

type Labelling = Plan<{ id: string; labels: string[] }, Labelled>;

/** Leaves the source with just these labels, which the notebook has. */
export function movesOf(notebook: string, id: string, names: string[]): Labelling {
  return {
    kind: sourceLabels,
    items: [{ intent: { id, labels: names }, label: `labels of source ${id}` }],
    async guard({ labels }) {
      const missing = names.find((name) => !labelsNamed(labels, name).length);
      if (missing) throw new BridgeError('CONFLICT', `The label "${missing}" has been renamed or deleted meanwhile.`);
      return NO_EDIT;
    },
    async send(sender, _items, listing) {
      const labels = thingWithId(listing, id)?.labels ?? [];
      const held = labels.filter(({ sourceIds }) => sourceIds.includes(id));
      const wanted = names.flatMap((name) => labelsNamed(held, name)[0] ?? labelsNamed(labels, name)[0] ?? []);
      for (const label of wanted.filter((label) => !held.includes(label)))
        await sender.send(moveSource(notebook, id, 'into', label.id));
      for (const label of held.filter((label) => !wanted.includes(label)))
        await sender.send(moveSource(notebook, id, 'out of', label.id));
      return undefined;
    },
  };
}

/** The same, after making the labels that the notebook lacks. */
export function labellingOf(id: string, names: string[], context: NotebookContext): Labelling {
  const { place } = context;
  return {
    ...movesOf(place.notebookId, id, names),
    async prepare() {
      const [{ things }] = await Promise.all([labelCreation.read(place), requireChangeable(id, context)]);
      for (const name of names.filter((name) => !labelsNamed(things, name).length))
        await writerUnder('update_source', crypto.randomUUID(), context)(creationOf(place.notebookId, name));
    },
  };
}
