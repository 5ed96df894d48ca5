import type { Result } from '../../../shared/contracts/index.ts';
import { errorBody } from '../../../shared/errors.ts';
import { counted } from '../../../shared/text.ts';
import { permittedPath } from '../../files/roots.ts';
import type { ServerPart } from '../session/part.ts';
import type { Session } from '../session/session.ts';
import { readLeases } from './lease.ts';
import { mirror } from './mirror.ts';
import { Remote } from './remote.ts';
import { survey } from './survey.ts';
import { syncName } from './sync-name.ts';
import { walk } from './walk.ts';

const EARLIER_RUNS_KEPT = 5;

interface EndedRun {
  /** The notebook and the folder. */
  place: string;
  changes: NonNullable<Result<'sync_folder'>['earlier_runs']>[number];
}

/** Runs that changed the notebook after their caller had stopped waiting. */
const uncollected = new WeakMap<Session, EndedRun[]>();

export const sync_folder: ServerPart<'sync_folder'> = async (
  { path, dry_run: dryRun = false, force = false, max_paths, ...input },
  session,
  activity,
) => {
  const lock = await session.checkLock(input.notebook_id, activity, dryRun ? [] : ['write']);
  const { notebook_id, notebook_title } = lock;
  const roots = await session.roots();
  const real = permittedPath(path, roots);
  const project = await session.client.project();
  const place = `${notebook_id} ${real}`;

  return session.host.syncs.take([`${lock.account} ${notebook_id}`], async () => {
    const folder = { path: real, walk: () => walk(real, roots), leases: readLeases(notebook_id) };
    const usual = folder.leases.find((lease) => lease.folder === real)?.name;
    const name = input.name === undefined && usual ? usual : syncName(input.name, real, project, roots);
    const remote = new Remote(session, name, notebook_id, activity);
    const found = await survey(folder, remote, activity);
    if (activity.trail) activity.trail.haveFilesChanged = () => found.hasChanged().catch(() => true);
    const { report, files, sources, leftovers, sharing } = await mirror(
      found,
      folder,
      remote,
      { dryRun, force },
      activity,
    );

    const paths = report.result(max_paths);
    const earlier = (uncollected.get(session) ?? []).filter((run) => run.place === place);
    const { counts, added, updated, removed } = paths;
    const own = { place, changes: { ended_at: new Date().toISOString(), counts, added, updated, removed } };
    if (!dryRun && sources.added + sources.removed)
      uncollected.set(session, [...(uncollected.get(session) ?? []), own].slice(-EARLIER_RUNS_KEPT));
    activity.trail?.onReturn.push(() => {
      const untold = uncollected.get(session)?.filter((run) => run !== own && !earlier.includes(run));
      uncollected.set(session, untold ?? []);
    });

    const refusal = dryRun
      ? await session.checkLock(notebook_id, activity, ['write']).then(() => undefined, errorBody)
      : undefined;
    return {
      name,
      summary: `${counted(files, 'file')}, ${sources.total} of ${counted(sources.limit, 'source')}`,
      dry_run: dryRun || undefined,
      warning: refusal?.message,
      refusal,
      sharing,
      sources,
      ...paths,
      leftovers: leftovers.length ? leftovers : undefined,
      earlier_runs: earlier.length ? earlier.map(({ changes }) => changes) : undefined,
      notebook_id,
      notebook_title,
    };
  });
};
