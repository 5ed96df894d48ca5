import { hasCode, invalid } from '../../shared/errors.ts';
import type { Activity } from '../../shared/rpc.ts';
import { oneLine } from '../../shared/text.ts';
import { allPages } from './session/pages.ts';
import type { Session } from './session/session.ts';
import { Trail } from './session/trail.ts';

const ADDRESS = /^notebooklm:\/\/([0-9a-f-]{36})\/(sources|notes|artifacts)\/([\w-]+)$/;
const WITHOUT_TEXT = ['audio', 'video', 'file', 'other'];
const max_chars = 1_000_000;

/** The locked notebook's. A listing opens no window, so a notebook that asks first has none until a tool has opened it. */
export async function listResources(session: Session, activity: Activity) {
  try {
    await session.applyPin(activity, true);
    const { notebook_id } = await session.send('check_lock', {}, activity);
    const [sources, notes, artifacts] = await Promise.all([
      allPages((cursor) => session.send('list_sources', { cursor, notebook_id }, activity)),
      // Nobody reads these texts, so they must not count as read.
      allPages((cursor) => session.forward('list_notes', { cursor, notebook_id }, { ...activity, trail: new Trail() })),
      allPages((cursor) => session.send('list_artifacts', { cursor, notebook_id }, activity)),
    ]);
    const resource =
      (family: string, description: string) =>
      ({ id, title }: { id: string; title: string }) => ({
        uri: `notebooklm://${notebook_id}/${family}/${id}`,
        name: oneLine(title) || id,
        description,
        mimeType: 'text/markdown',
      });
    const isReady = ({ status }: { status: string }) => status === 'ready';
    const withText = artifacts.flatMap((page) => page.artifacts).filter(({ kind }) => !WITHOUT_TEXT.includes(kind));
    return [
      ...sources
        .flatMap((page) => page.sources)
        .filter(isReady)
        .map(resource('sources', 'Source')),
      ...notes.flatMap((page) => page.notes).map(resource('notes', 'Note')),
      ...withText.filter(isReady).map(resource('artifacts', 'Studio work')),
    ];
  } catch (error) {
    if (hasCode(error, 'SESSION_UNLOCKED', 'ALLOWLIST_DENIED')) return [];
    throw error;
  }
}

/** Through the same operations as the tools, and so under the same guards. */
export async function readResource(uri: string, session: Session, activity: Activity): Promise<string> {
  const [, notebook_id, family, id = ''] = ADDRESS.exec(uri) ?? [];
  if (!family) throw invalid('A resource is notebooklm://<notebook id>/<sources, notes or artifacts>/<id>.');
  await session.applyPin(activity);
  if (family === 'notes')
    return (await session.send('list_notes', { note_id: id, notebook_id }, activity)).notes[0]?.content ?? '';
  const pages = await allPages<{ text: string; next_cursor?: string }>((cursor) =>
    family === 'sources'
      ? session.send('read_source', { source_id: id, cursor, max_chars, notebook_id }, activity)
      : session.send('read_artifact', { artifact_id: id, cursor, max_chars, notebook_id }, activity),
  );
  return pages.map(({ text }) => text).join('');
}
