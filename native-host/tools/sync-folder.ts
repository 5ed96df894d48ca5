import { messageOf } from '../../shared/errors.ts';
import { permittedPath } from '../files/roots.ts';
import { mirror } from '../sync/mirror.ts';
import { Remote } from '../sync/remote.ts';
import { syncName } from '../sync/sync-name.ts';
import { walk } from '../sync/walk.ts';
import type { ServerPart } from './tool.ts';

export const sync_folder: ServerPart<'sync_folder'> = async (
  { path, dry_run = false, max_paths, ...input },
  session,
  activity,
) => {
  const { account, notebook_id, notebook_title } = await session.checkLock(
    input.notebook_id,
    activity,
    dry_run ? [] : ['write'],
  );
  const roots = await session.roots();
  const folder = permittedPath(path, roots);
  const name = syncName(input.name, folder, await session.client.project(), roots);
  const { report, sources } = await session.host.syncs.take([`${account} ${notebook_id}`], async () =>
    mirror(walk(folder, roots), name, new Remote(session, name, notebook_id, activity), dry_run, activity),
  );
  const warning = dry_run
    ? await session.checkLock(input.notebook_id, activity, ['write']).then(() => undefined, messageOf)
    : undefined;
  return {
    name,
    warning,
    dry_run: dry_run || undefined,
    sources,
    ...report.result(max_paths),
    notebook_id,
    notebook_title,
  };
};
