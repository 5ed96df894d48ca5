import type { Done } from './apply.ts';
import type { Version } from './contents.ts';
import { outdatedAmong, overlaps, type Wanted } from './plan.ts';
import { type Held, Report } from './report.ts';
import type { SyncFile } from './scan.ts';
import type { Survey } from './survey.ts';
import { isReady, type Synced } from './synced.ts';

const WHY = {
  blocked: 'Its bundle holds a file that cannot be read.',
  notReady: 'Google has not finished processing it. The next sync goes on from here.',
  overtaken: 'Another sync has put in its own version meanwhile. Sync again to replace that.',
  awaits: 'It stays until what replaces it is ready.',
  rival: 'Another sync added it meanwhile.',
  unproven: 'Its title is of the first format, and matches neither a file nor the journal. force (--force) removes it.',
};

export interface Plan {
  /** The mirror's sources at the start. */
  owned: Synced[];
  wanted: Wanted[];
  outdated: Synced[];
  /** They would replace a source that must stay. */
  blocked: Wanted[];
  noRoom: SyncFile[];
}

function whyItStays(source: Synced, { owned, outdated }: Plan, { failures }: Done): string {
  const isIn = (sources: Synced[]) => sources.some(({ id }) => id === source.id);
  const failure = failures.get(source.id);
  if (failure) return `It could not be removed: ${failure}`;
  if (!isIn(owned)) return WHY.rival;
  return isIn(outdated) ? WHY.awaits : WHY.blocked;
}

function whyMissing({ limits }: Survey, plan: Plan, { failures, owned }: Done): (file: SyncFile) => string {
  const homes = new Map(plan.wanted.flatMap((each) => each.files.map((file) => [file, each] as const)));
  return (file) => {
    if (plan.noRoom.includes(file))
      return `No slot is left under the limit of ${limits.sources} sources, and a document cannot be bundled.`;
    const home = homes.get(file);
    if (!home) return WHY.blocked;
    const isOvertaken = owned.some(
      (source) =>
        source.title !== home.title &&
        overlaps(home, source) &&
        whyItStays(source, plan, { failures, owned }) === WHY.rival,
    );
    return failures.get(home.title) ?? (isOvertaken ? WHY.overtaken : WHY.notReady);
  };
}

/** A run is judged by its last listing. */
export function outcomeOf(survey: Survey, plan: Plan, last: Done) {
  const { tree, files, contents } = survey;
  const staying = new Map(
    outdatedAmong(last.owned, plan.wanted).map((source) => [source, whyItStays(source, plan, last)]),
  );
  const canBeRead = ({ key }: Version) => !survey.isUnreadable(key);
  const before = plan.owned.filter(isReady).flatMap((source) => contents.of(source));
  const after: Held[] = last.owned
    .filter(isReady)
    .flatMap((source) => contents.of(source).map((version) => ({ ...version, whyItStays: staying.get(source) })));

  const report = new Report();
  for (const [path, reason] of tree.skipped) report.note('skipped', path, reason);
  report.compare(files, before.filter(canBeRead), after, whyMissing(survey, plan, last));
  for (const [path, reason] of tree.unreadable) report.note('failed', path, reason);

  for (const source of survey.unproven) if (!plan.owned.includes(source)) staying.set(source, WHY.unproven);
  const countNotIn = (some: Synced[], others: Synced[]) =>
    some.filter(({ id }) => !others.some((other) => other.id === id)).length;
  return {
    report,
    files: files.length,
    sources: {
      added: countNotIn(last.owned, plan.owned),
      removed: countNotIn(plan.owned, last.owned),
      total: last.owned.length,
      bundles: plan.wanted.filter(({ span }) => 'from' in span).length,
      limit: survey.limits.sources,
    },
    leftovers: [...staying].map(([{ id, listedAs }, reason]) => ({ source_id: id, title: listedAs, reason })),
  };
}
