import { BridgeError, hasCode, invalid } from '../../../shared/errors.ts';
import { counted } from '../../../shared/text.ts';
import type { Plan } from '../../journal/kind.ts';
import { notInNotebook } from '../../journal/not-in-notebook.ts';
import { thingWithId } from '../../journal/sighting.ts';
import type { Handler, NotebookView } from '../../pipeline/context.ts';
import { artifactRename, artifactRetry, artifactRevision } from './kinds.ts';
import { mindMapNotesIn, studioWorkIn } from './listing.ts';
import {
  type Revision,
  renameArtifact,
  retryArtifact,
  reviseSlides,
  type SlideEdit,
  slideCount,
} from './update-wire.ts';
import type { Artifact } from './wire.ts';

export function artifactRenameOf(
  notebook: string,
  id: string,
  title: string,
): Plan<{ id: string; title: string }, Artifact> {
  return {
    kind: artifactRename,
    items: [{ intent: { id, title }, label: title }],
    guard: async () => ({ isEdited: false }),
    send: async (sender) => [await sender.send(renameArtifact(notebook, id, title))],
  };
}

function retryOf(notebook: string, id: string): Plan<{ id: string }, Artifact> {
  return {
    kind: artifactRetry,
    items: [{ intent: { id }, label: `retry of artifact ${id}` }],
    // Google would start any work anew, and what that does to a finished one is unknown.
    async guard({ status }) {
      if (status !== 'failed')
        throw new BridgeError('CONFLICT', `Only failed work can be retried, and this is ${status}.`);
      return { isEdited: false };
    },
    send: (sender) => sender.send(retryArtifact(notebook, id)),
  };
}

function slideEditIn(line: string): SlideEdit {
  return [Number.parseInt(line, 10) - 1, line.slice(line.indexOf(':') + 1).trim()];
}

function revisionOf(view: NotebookView, deckId: string, lines: string[]): Plan<Revision, Artifact> {
  const edits = lines.map(slideEditIn).sort(([a], [b]) => a - b);
  if (new Set(edits.map(([index]) => index)).size < edits.length)
    throw invalid('A slide is named twice. Put all its changes in one entry.');
  return {
    kind: artifactRevision,
    items: [{ intent: { deckId, edits }, label: `revision of ${deckId}: ${lines.join('; ')}` }],
    // Google's call names no notebook, so the deck must be seen in the locked one.
    async prepare() {
      const deck = (await studioWorkIn(view)).find(({ id }) => id === deckId);
      if (!deck) throw notInNotebook('artifact', deckId, 'list_artifacts');
      if (deck.kind !== 'slides') throw invalid(`Only slides can be revised, and this is of the kind ${deck.kind}.`);
      if (deck.status !== 'ready')
        throw new BridgeError('CONFLICT', `Only a deck that is ready can be revised, and this is ${deck.status}.`);
      const count = slideCount(deck);
      if (edits.some(([index]) => index >= count))
        throw invalid(`The deck has ${counted(count, 'slide')}. Name only those, counting from 1.`);
    },
    send: async (sender) => [await sender.send(reviseSlides(view.locked.id, { deckId, edits }))],
  };
}

export const update_artifact: Handler<'update_artifact'> = async (
  { artifact_id, title, retry, slide_edits },
  { view, write },
) => {
  if ([title, retry, slide_edits].filter(Boolean).length !== 1)
    throw invalid('Give exactly one of a title, a retry or slide edits.');
  function send() {
    if (slide_edits) return write(revisionOf(view, artifact_id, slide_edits));
    if (title) return write(artifactRenameOf(view.locked.id, artifact_id, title));
    return write(retryOf(view.locked.id, artifact_id));
  }
  const { writes, listing, report } = await send().catch(async (error) => {
    const maps = hasCode(error, 'NOT_FOUND') ? await mindMapNotesIn(view).catch(() => []) : [];
    if (!maps.some(({ id }) => id === artifact_id)) throw error;
    throw invalid('That mind map is stored as a note. It can be changed in the web app.');
  });
  const id = writes[0]?.objectId ?? artifact_id;
  const artifact = thingWithId(listing, id);
  return { artifact_id: id, title: artifact?.title, status: artifact?.status ?? 'queued', ...report };
};
