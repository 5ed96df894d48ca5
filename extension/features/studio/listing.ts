import { errorBody } from '../../../shared/errors.ts';
import type { PlaceKey } from '../../journal/records.ts';
import { type NotebookView, perView } from '../../pipeline/context.ts';
import { unlisted } from '../../pipeline/unlisted.ts';
import { notesIn } from '../notes/listing.ts';
import { looksLikeMindMap } from '../notes/wire.ts';
import { artifactCreation, artifactRevision } from './kinds.ts';
import type { Artifact } from './wire.ts';
import { listArtifacts, mindMapFrom } from './wire.ts';

/** One that was just started counts even while Google's listing lacks it, or an older one would be taken for it. */
const artifactsIn = perView(async ({ google, locked }) => {
  const listed = await google.read(listArtifacts(locked.id));
  const place: PlaceKey = [locked.account, locked.id];
  const ordered = (await unlisted(artifactCreation, place, listed)).map(({ id, intent }) => ({ id, ...intent }));
  const revised = (await unlisted(artifactRevision, place, listed)).map(({ id }) => ({
    id,
    kind: 'slides' as const,
    sourceIds: [],
  }));
  const started = [...ordered, ...revised].map(
    ({ id, kind, sourceIds }): Artifact => ({
      id,
      kind,
      sourceIds,
      title: '',
      status: 'queued',
      createdAt: undefined,
      row: [],
    }),
  );
  return [...started, ...listed];
});

/** Older mind maps are notes. A fault in listing those must not lose the other work. */
export async function mindMapNotesIn(view: NotebookView): Promise<Artifact[]> {
  try {
    return (await notesIn(view)).filter((note) => note.isMindMap || looksLikeMindMap(note)).map(mindMapFrom);
  } catch (error) {
    if (!view.unread) throw error;
    view.unread.note('list of mind maps stored as notes', errorBody(error).code);
    return [];
  }
}

/** The locked notebook's work, of one kind or of all, newest first. */
export async function studioWorkIn(view: NotebookView, kind?: string): Promise<Artifact[]> {
  const lists = await Promise.all([artifactsIn(view), !kind || kind === 'mind_map' ? mindMapNotesIn(view) : []]);
  const madeAt = ({ createdAt, note }: Artifact) => createdAt ?? (note ? 0 : Number.MAX_SAFE_INTEGER);
  return lists
    .flat()
    .filter((artifact) => !kind || artifact.kind === kind)
    .sort((a, b) => madeAt(b) - madeAt(a));
}
