import type { Change, Creation, Named, Place } from '../../journal/kind.ts';
import { type Artifact, echoes, isUnderWay, listArtifacts, type Order } from './wire.ts';

const artifacts = {
  noun: 'artifact',
  read: async ({ google, notebookId }: Place) => ({ things: await google.read(listArtifacts(notebookId)) }),
};

export const artifactCreation: Creation<Order, Artifact> & Named<'artifact'> = {
  ...artifacts,
  type: 'creation',
  name: 'artifact',
  listingLags: true,
  subject: ({ kind }) => `artifact ${kind}`,
  resembles: (order, artifact) =>
    echoes(artifact, order) && `${artifact.sourceIds.toSorted()}` === `${order.sourceIds.toSorted()}`,
  // Asking again for what is finished means wanting another.
  async standing(_order, artifact) {
    if (artifact.status === 'failed') return 'spent';
    return isUnderWay(artifact) ? 'as made' : 'moved on';
  },
};

export const artifactDeletion: Change<{ id: string }, Artifact> & Named<'artifact-deletion'> = {
  ...artifacts,
  type: 'change',
  name: 'artifact-deletion',
  listedBy: 'list_artifacts',
  subject: ({ id }) => id,
  isDone: async (_intent, artifact) => !artifact,
  observe: async (_intent, { kind }) => [kind],
};
