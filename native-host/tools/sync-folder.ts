import pLimit from 'p-limit';
import { invalid } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { Activity } from '../../shared/rpc.ts';
import { keyOf } from '../../shared/sync-title.ts';
import { permittedPath } from '../files/roots.ts';
import { apply } from '../sync/apply.ts';
import { compare, holdsContent, layOut, type Owned, ownedIn, replaces, type Wanted } from '../sync/plan.ts';
import { Remote } from '../sync/remote.ts';
import { keysIn, Report } from '../sync/report.ts';
import { scan } from '../sync/scan.ts';
import { syncName } from '../sync/sync-name.ts';
import { type Tree, walk } from '../sync/walk.ts';
import type { ServerPart } from './tool.ts';

/** The smallest of any account, for when Google does not tell. */
const FREE_SOURCE_LIMIT = 50;
const READS_AT_ONCE = 3;

/** Sources that hold a file which cannot be read now. They stay, and so nothing may replace them. */
function heldBack(name: string, { unreadable }: Tree, old: Map<Owned, string[] | undefined>): Owned[] {
  const lost = [...unreadable.keys()].map(keyOf);
  const isLost = (key: string) => lost.some((path) => (path.endsWith('/') ? key.startsWith(path) : key === path));
  return lost.length
    ? [...old].flatMap(([source, headers]) => ((keysIn(name, source, headers)?.some(isLost) ?? true) ? source : []))
    : [];
}

/** A copy that landed late, or a row that failed. */
async function removeLeftovers(wanted: Wanted[], name: string, remote: Remote): Promise<number> {
  const listing = await remote.list();
  const titles = new Set(wanted.map(({ title }) => title));
  const extra = compare(wanted, ownedIn(listing, name)).outdated.filter(
    ({ title, status }) => titles.has(title) && status !== 'pending',
  );
  const failure = extra.length ? await remote.remove(extra.map(({ id }) => id)) : undefined;
  return ownedIn(listing, name).length - (failure ? 0 : extra.length);
}

async function mirror(tree: Tree, name: string, remote: Remote, dryRun: boolean, activity: Activity) {
  const listing = await remote.list();
  const limits = {
    sources: listing.source_limit ?? FREE_SOURCE_LIMIT,
    words: Math.min(listing.word_limit ?? LIMITS.sourceWords, LIMITS.sourceWords),
  };
  const files = await scan(tree, name, limits.words, activity);
  const owned = ownedIn(listing, name);
  if (!files.length && owned.length)
    throw invalid(
      `The folder has no file to sync, so the ${owned.length} sources of "${name}" were left alone. If they should go, use delete_source.`,
    );
  const { wanted, noRoom } = layOut(files, name, owned, listing.sources.length - owned.length, limits);
  const plan = compare(wanted, owned);
  const old = new Map(
    await pLimit(READS_AT_ONCE).map(
      plan.outdated.filter(holdsContent),
      async (source) =>
        [source, 'from' in source.span ? await remote.headers(source.id).catch(() => undefined) : undefined] as const,
    ),
  );
  const held = heldBack(name, tree, old);
  const blocked = plan.missing.filter((each) => held.some((source) => replaces(each, source)));
  const missing = plan.missing.filter((each) => !blocked.includes(each));
  const outdated = plan.outdated.filter(
    (source) => !held.includes(source) && !blocked.some((each) => replaces(each, source)),
  );

  const writes = !dryRun && missing.length + outdated.length > 0;
  const { failures, stayed } = writes
    ? await apply(missing, outdated, limits.sources - listing.sources.length, remote, activity)
    : { failures: new Map<Wanted | Owned, string>(), stayed: new Set<Owned>() };
  const gone = outdated.filter((source) => !stayed.has(source));
  const landed = missing.filter((each) => !failures.has(each));
  const total =
    writes && missing.length ? await removeLeftovers(wanted, name, remote) : owned.length + landed.length - gone.length;

  const report = new Report();
  for (const [path, reason] of tree.skipped) report.note('skipped', path, reason);
  report.noteChanges(name, files, plan.missing, old);
  const fail = (path: string, reason: string) =>
    report.outcomeOf(path) !== 'unchanged' && report.note('failed', path, reason);
  for (const each of plan.missing.filter((each) => !landed.includes(each)))
    for (const { path } of each.files) fail(path, failures.get(each) ?? 'Its bundle holds a file that cannot be read.');
  for (const [source, headers] of old) {
    const left = gone.includes(source)
      ? []
      : (keysIn(name, source, headers) ?? []).filter((key) => report.outcomeOf(key) === 'removed');
    for (const key of left) fail(key, failures.get(source) ?? 'Its old version stays for now.');
  }
  for (const { path } of noRoom)
    report.note(
      'failed',
      path,
      `No slot is left under the limit of ${limits.sources} sources, and a document cannot be bundled.`,
    );
  for (const [path, reason] of tree.unreadable) report.note('failed', path, reason);
  return {
    report,
    sources: {
      added: landed.length,
      removed: gone.length,
      total,
      bundles: wanted.filter(({ span }) => 'from' in span).length,
    },
  };
}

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
  return { name, dry_run: dry_run || undefined, sources, ...report.result(max_paths), notebook_id, notebook_title };
};
