import { fold } from '../../../shared/text.ts';
import type { Change, Creation, Named } from '../../journal/kind.ts';
import { sourceCreation } from './kinds.ts';
import { namesOn } from './labels.ts';
import { type Label, listLabels } from './labels-wire.ts';

export const labelCreation: Creation<{ name: string }, Label> & Named<'label'> = {
  type: 'creation',
  name: 'label',
  noun: 'label',
  read: async ({ google, notebookId }) => ({ things: await google.read(listLabels(notebookId)) }),
  subject: ({ name }) => `label ${fold(name)}`,
  resembles: ({ name }, label) => fold(label.name) === fold(name),
  standing: async ({ name }, label) => (fold(label.name) === fold(name) ? 'as made' : 'spent'),
};

/** A source, with all the labels of its notebook. */
export interface Labelled {
  id: string;
  labels: Label[];
}

function asSet(names: string[]): string[] {
  return names.map(fold).sort();
}

export const sourceLabels: Change<{ id: string; labels: string[] }, Labelled> & Named<'source-labels'> = {
  type: 'change',
  name: 'source-labels',
  // Kinds with one noun share a listing, and that of the sources has no labels.
  noun: 'labelled source',
  listedBy: 'list_sources',
  async read(place) {
    const [sources, labels] = await Promise.all([sourceCreation.read(place), labelCreation.read(place)]);
    return { things: sources.things.map(({ id }) => ({ id, labels: labels.things })) };
  },
  subject: ({ id }) => id,
  observe: async (_intent, { id, labels }) => asSet(namesOn(labels, id)),
  isDone: async ({ id, labels }, source) =>
    source !== undefined && JSON.stringify(asSet(namesOn(source.labels, id))) === JSON.stringify(asSet(labels)),
};
