import { NOTEBOOK_ORIGIN } from '../../../shared/notebook-link.ts';
import { hasDriveConnected } from '../../google/connected-apps.ts';
import { getSharing } from '../../google/sharing.ts';
import type { Handler } from '../../pipeline/context.ts';
import { notesIn } from '../notes/listing.ts';
import { getOverview } from './wire.ts';

export const get_notebook_metadata: Handler<'get_notebook_metadata'> = async (_input, { view }) => {
  const [notebook, overview, notes, sharing] = await Promise.all([
    view.notebook(),
    view.google.read(getOverview(view.locked.id)),
    notesIn(view),
    view.google.read(getSharing(view.locked.id)).catch(() => 'unknown' as const),
  ]);
  return {
    title: notebook.title,
    url: `${NOTEBOOK_ORIGIN}/notebook/${notebook.id}`,
    source_count: notebook.sources.length,
    ready_source_count: notebook.sources.filter((source) => source.status === 'ready').length,
    source_limit: notebook.limits.sources_per_notebook,
    note_count: notes.filter((note) => !note.isMindMap).length,
    sharing,
    summary: overview.summary,
    suggested_questions: overview.questions,
  };
};

export const check_apps: Handler<'check_apps'> = async (_input, { view: { locked } }) => ({
  has_drive: await hasDriveConnected(locked.account, locked.id),
});
