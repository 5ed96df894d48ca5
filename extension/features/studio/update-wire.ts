import type { WriteCall } from '../../google/batchexecute.ts';
import { at, drift, listAt, numberAt, textAt, timeAt } from '../../google/slots.ts';
import { type Artifact, decodeArtifact, STUDIO_CTX } from './wire.ts';

/** A slide's index, from 0, and what to change on it. */
export type SlideEdit = [index: number, prompt: string];

export interface Revision {
  deckId: string;
  edits: SlideEdit[];
}

export function renameArtifact(notebook: string, id: string, title: string): WriteCall<Artifact> {
  return {
    id: 'rc3d8d',
    writes: true,
    notebook,
    params: [[id, title], [['title']]],
    decode(result) {
      const artifact = decodeArtifact(result);
      if (artifact.id !== id) throw drift('another artifact than the one that was renamed');
      return artifact;
    },
  };
}

/** Its reply has no recording, so only a read tells what it did. */
export function retryArtifact(notebook: string, id: string): WriteCall<undefined> {
  return { id: 'Rytqqe', writes: true, notebook, params: [STUDIO_CTX, id], decode: () => undefined };
}

export function reviseSlides(notebook: string, { deckId, edits }: Revision): WriteCall<Artifact> {
  return {
    id: 'KmcKPe',
    writes: true,
    notebook,
    params: [[2], deckId, [edits]],
    decode: (result) => decodeArtifact(at(result, 0)),
  };
}

/** What a deck that is a revision says of its origin. */
export function revisionIn({ row }: Artifact): Revision | undefined {
  const deckId = textAt(row, 20, 0);
  if (!deckId) return undefined;
  const edits = listAt('the changes to a deck', row, 16, 5, 0);
  return { deckId, edits: edits.map((edit) => [numberAt(edit, 0) ?? 0, textAt(edit, 1) ?? '']) };
}

export function slideCount({ row }: Artifact): number {
  return listAt('the slides of a deck', row, 16, 2).length;
}

export function modifiedAt({ row }: Artifact): number | undefined {
  return timeAt(row, 10);
}
