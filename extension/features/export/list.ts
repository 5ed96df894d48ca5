import type { WorkerResult } from '../../../shared/contracts/index.ts';
import { errorBody, personText } from '../../../shared/errors.ts';
import type { Note } from '../../google/note-row.ts';
import { at, isoTime, timeAt } from '../../google/slots.ts';
import type { Source } from '../../google/source-row.ts';
import { digest } from '../../journal/digest.ts';
import type { Handler } from '../../pipeline/context.ts';
import { notesIn } from '../notes/listing.ts';
import { filesOf, rendererOf } from '../studio/files.ts';
import { studioWorkIn } from '../studio/listing.ts';
import type { Artifact } from '../studio/wire.ts';
import { notUnderstood } from './not-understood.ts';

type Item = WorkerResult<'export_list'>['items'][number];

const LAST_CHANGED_SLOT = 10;

function sourceItem({ id, type, title, url, createdAt, revision, status }: Source): Item {
  return {
    section: 'sources',
    id,
    kind: type,
    title,
    url,
    created_at: isoTime(createdAt),
    revision,
    obstacle: status === 'ready' || status === 'unknown' ? undefined : `Its status is ${status}.`,
    has_text: true,
    attachments: [],
  };
}

async function noteItem({ id, title, content, isSavedAnswer }: Note): Promise<Item> {
  const kind = isSavedAnswer ? 'saved_answer' : 'note';
  return { section: 'notes', id, kind, title, revision: await digest(content), has_text: true, attachments: [] };
}

function contentsOf(artifact: Artifact): Pick<Item, 'has_text' | 'attachments'> {
  const { holds, files } = filesOf(artifact);
  // Beyond its first file, media has only what its row shows: a deck may lack its pptx or its words.
  const offered = Object.entries(files)
    .filter(([, place], index) => holds !== 'media' || index === 0 || at(artifact.row, ...place))
    .map(([format]) => ({ format, is_media: !rendererOf(artifact, format) }));
  const text = offered.find(({ format, is_media }) => format === 'md' && !is_media);
  return { has_text: Boolean(text), attachments: offered.filter((each) => each !== text) };
}

async function studioItem(artifact: Artifact): Promise<Item> {
  const { id, kind, title, status, createdAt, sourceIds, note, row } = artifact;
  const item: Item = {
    section: 'studio',
    id,
    kind,
    title,
    created_at: note ? undefined : isoTime(createdAt),
    source_ids: sourceIds,
    revision: note ? await digest(note.content) : `${createdAt} ${timeAt(row, LAST_CHANGED_SLOT)}`,
    has_text: false,
    attachments: [],
  };
  if (status !== 'ready') return { ...item, obstacle: `Its status is ${status}.` };
  try {
    return { ...item, ...contentsOf(artifact) };
  } catch (error) {
    return { ...item, obstacle: personText(errorBody(error)) };
  }
}

export const export_list: Handler<'export_list'> = async (_input, { view }) => {
  const [{ sources }, notes, work] = await Promise.all([view.notebook(), notesIn(view), studioWorkIn(view)]);
  const others = await Promise.all([
    ...notes.filter(({ isMindMap }) => !isMindMap).map(noteItem),
    ...work.map(studioItem),
  ]);
  return { items: [...sources.map(sourceItem), ...others], not_understood: notUnderstood(view.unread) };
};
