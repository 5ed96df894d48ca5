import type { Input, LockState, Result } from '../../../shared/contracts/index.ts';
import { hasCode, invalid } from '../../../shared/errors.ts';
import type { Activity } from '../../../shared/rpc.ts';
import type { Session } from '../session/session.ts';
import { digestOf, type Subject } from './cells.ts';

type Subjects = { subjects: Subject[] } & Pick<Result<'query_batch'>, 'left_out' | 'left_out_more'>;

/** One that is empty or cannot be read keeps its row, whose cells then say why. */
async function wholeNotebook({ notebook_id, notebook_title }: LockState, session: Session, activity: Activity) {
  const listing = await session.send('batch_sources', { notebook_id }, activity).catch(() => undefined);
  const revisions = listing?.sources.map(({ revision }) => revision).sort() ?? [];
  return { notebook_id, title: listing?.notebook_title ?? notebook_title, revision: digestOf(revisions.join()) };
}

/** The rows of the table. The worker decides which notebooks the session may ask. */
export async function subjectsOf(
  { each, source_ids, notebook_ids }: Input<'query_batch'>,
  { notebook_id }: LockState,
  session: Session,
  activity: Activity,
): Promise<Subjects> {
  if (each === 'source') {
    if (notebook_ids) throw invalid('notebook_ids needs each to be "notebook".');
    const { sources, left_out, left_out_more } = await session.send(
      'batch_sources',
      { notebook_id, source_ids },
      activity,
    );
    const subjects = sources.map(({ id, title, revision }) => ({ notebook_id, source_id: id, title, revision }));
    return { subjects, left_out, left_out_more };
  }
  if (source_ids) throw invalid('Sources can be named only when each is "source".');
  const open: LockState[] = [];
  for (const id of new Set(notebook_ids ?? [notebook_id, ...session.lent])) {
    try {
      open.push(await session.checkLock(id, activity));
    } catch (error) {
      const isNoLongerLent = !notebook_ids && hasCode(error, 'SESSION_LOCKED', 'ALLOWLIST_DENIED');
      if (!isNoLongerLent) throw error;
    }
  }
  return { subjects: await Promise.all(open.map((lock) => wholeNotebook(lock, session, activity))) };
}
