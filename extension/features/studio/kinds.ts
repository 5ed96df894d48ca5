import type { Change, Creation, Named, Place } from '../../journal/kind.ts';
import type { Revision } from './update-wire.ts';
import { modifiedAt, revisionIn } from './update-wire.ts';
import { type Artifact, echoes, isUnderWay, listArtifacts, type Order } from './wire.ts';

const artifacts = {
  noun: 'artifact',
  read: async ({ google, notebookId }: Place) => ({ things: await google.read(listArtifacts(notebookId)) }),
};

/** Asking again for what is finished means wanting another. */
async function standing(_intent: unknown, artifact: Artifact) {
  if (artifact.status === 'failed') return 'spent';
  return isUnderWay(artifact) ? 'as made' : 'moved on';
}

export const artifactCreation: Creation<Order, Artifact> & Named<'artifact'> = {
  ...artifacts,
  type: 'creation',
  name: 'artifact',
  listingLags: true,
  subject: ({ kind }) => `artifact ${kind}`,
  resembles: (order, artifact) =>
    echoes(artifact, order) && `${artifact.sourceIds.toSorted()}` === `${order.sourceIds.toSorted()}`,
  standing,
};

export const artifactRevision: Creation<Revision, Artifact> & Named<'artifact-revision'> = {
  ...artifacts,
  type: 'creation',
  name: 'artifact-revision',
  listingLags: true,
  subject: ({ deckId }) => `revision of ${deckId}`,
  resembles({ deckId, edits }, artifact) {
    const revision = revisionIn(artifact);
    return revision?.deckId === deckId && JSON.stringify(revision.edits) === JSON.stringify(edits);
  },
  standing,
};

const artifactChange = {
  ...artifacts,
  type: 'change' as const,
  listedBy: 'list_artifacts',
  subject: ({ id }: { id: string }) => id,
};

export const artifactRename: Change<{ id: string; title: string }, Artifact> & Named<'artifact-rename'> = {
  ...artifactChange,
  name: 'artifact-rename',
  isDone: async ({ title }, artifact) => artifact?.title === title,
  observe: async (_intent, { title }) => [title],
};

export const artifactRetry: Change<{ id: string }, Artifact> & Named<'artifact-retry'> = {
  ...artifactChange,
  name: 'artifact-retry',
  isCumulative: true,
  isDone: async (_intent, artifact) => artifact !== undefined && artifact.status !== 'failed',
  // Work that has failed again before the read differs only in its time.
  observe: async (_intent, artifact) => [artifact.status, `${modifiedAt(artifact)}`],
};

export const artifactDeletion: Change<{ id: string }, Artifact> & Named<'artifact-deletion'> = {
  ...artifactChange,
  name: 'artifact-deletion',
  isDone: async (_intent, artifact) => !artifact,
  observe: async (_intent, { kind }) => [kind],
};
