import pLimit from 'p-limit';
import { invalid } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { Activity } from '../../shared/rpc.ts';
import { keyOf } from '../../shared/sync-title.ts';
import { counted } from '../../shared/text.ts';
import { apply } from './apply.ts';
import { compare, holdsContent, layOut, type Owned, ownedIn, replaces } from './plan.ts';
import type { Remote } from './remote.ts';
import { keysIn, type OldSources, Report } from './report.ts';
import { scan } from './scan.ts';
import type { Tree } from './walk.ts';

/** The smallest of any account, for when Google does not tell. */
const FREE_SOURCE_LIMIT = 50;
const READS_AT_ONCE = 3;

async function withHeaders(sources: Owned[], remote: Remote): Promise<OldSources> {
  const headersOf = ({ id, span }: Owned) => ('from' in span ? remote.headers(id).catch(() => undefined) : undefined);
  return new Map(
    await pLimit(READS_AT_ONCE).map(
      sources.filter(holdsContent),
      async (source) => [source, await headersOf(source)] as const,
    ),
  );
}

/** Sources that hold a file which cannot be read now. They stay, and so nothing may replace them. */
function heldBack(name: string, { unreadable }: Tree, old: OldSources): Owned[] {
  const lost = [...unreadable.keys()].map(keyOf);
  const isLost = (key: string) => lost.some((path) => (path.endsWith('/') ? key.startsWith(path) : key === path));
  return lost.length
    ? [...old].flatMap(([source, headers]) => ((keysIn(name, source, headers)?.some(isLost) ?? true) ? source : []))
    : [];
}

export async function mirror(tree: Tree, name: string, remote: Remote, dryRun: boolean, activity: Activity) {
  const listing = await remote.list();
  const limits = {
    sources: listing.source_limit ?? FREE_SOURCE_LIMIT,
    words: Math.min(listing.word_limit ?? LIMITS.sourceWords, LIMITS.sourceWords),
  };
  const files = await scan(tree, name, limits.words, activity);
  const before = ownedIn(listing, name);
  if (!files.length && before.length)
    throw invalid(
      `The folder has no file to sync, so what "${name}" has in the notebook was left alone: ${counted(before.length, 'source')}. To remove that, use delete_source.`,
    );
  const layout = layOut(files, name, before, listing.sources.length - before.length, limits);
  const plan = compare(layout.wanted, before);
  const old = await withHeaders(plan.outdated, remote);
  const held = heldBack(name, tree, old);
  const blocked = plan.missing.filter((each) => held.some((source) => replaces(each, source)));
  const wanted = layout.wanted.filter((each) => !blocked.includes(each));
  const outdated = plan.outdated.filter(
    (source) => !held.includes(source) && !blocked.some((each) => replaces(each, source)),
  );

  const { failures, owned } = dryRun
    ? { failures: new Map<string, string>(), owned: before.filter((source) => !outdated.includes(source)) }
    : await apply({ name, wanted, outdated, sourceLimit: limits.sources }, listing, remote, activity);
  for (const { title } of blocked) failures.set(title, 'Its bundle holds a file that cannot be read.');

  const report = new Report(name, old);
  for (const [path, reason] of tree.skipped) report.note('skipped', path, reason);
  report.notePlan(files, plan.missing);
  report.noteFailures(layout.wanted, { failures, owned });
  for (const { path } of layout.noRoom)
    report.note(
      'failed',
      path,
      `No slot is left under the limit of ${limits.sources} sources, and a document cannot be bundled.`,
    );
  for (const [path, reason] of tree.unreadable) report.note('failed', path, reason);
  const added = plan.missing.filter(({ title }) => !failures.has(title)).length;
  const removed = outdated.filter((source) => !owned.some(({ id }) => id === source.id)).length;
  return {
    report,
    sources: {
      added,
      removed,
      total: owned.length + (dryRun ? added : 0),
      bundles: wanted.filter(({ span }) => 'from' in span).length,
    },
  };
}
