import type { SyncListing } from '../../../shared/contracts/index.ts';
import { BUILD } from '../../../shared/product.ts';
import type { Activity } from '../../../shared/rpc.ts';
import type { Changes } from './apply.ts';
import { Application } from './apply.ts';
import { versionOf } from './contents.ts';
import { described, readLease, saveLease } from './lease.ts';
import { outcomeOf, type Plan } from './outcome.ts';
import { layOut, outdatedAmong, overlaps } from './plan.ts';
import { rehearsal } from './rehearsal.ts';
import type { Remote } from './remote.ts';
import { conflictIn, type Folder, type Survey } from './survey.ts';
import { syncedIn } from './synced.ts';

async function planFor(survey: Survey, force: boolean): Promise<Plan> {
  const { name, files, listing, limits, contents } = survey;
  const owned = force ? [...survey.owned, ...survey.unproven] : survey.owned;
  const layout = layOut(files, name, survey.owned, listing.sources.length - owned.length, limits);
  for (const { title, files } of layout.wanted) contents.remember(title, files.map(versionOf));
  await contents.learn(owned);

  // A source that holds a file which cannot be read now stays, and so nothing may replace it.
  const old = outdatedAmong(owned, layout.wanted);
  const held = old.filter((source) => contents.of(source).some(({ key }) => survey.isUnreadable(key)));
  const present = new Set(owned.map(({ title }) => title));
  const blocked = layout.wanted.filter(
    (each) => !present.has(each.title) && held.some((source) => overlaps(each, source)),
  );
  return {
    owned,
    wanted: layout.wanted.filter((each) => !blocked.includes(each)),
    outdated: old.filter((source) => !held.includes(source) && !blocked.some((each) => overlaps(each, source))),
    blocked,
    noRoom: layout.noRoom,
  };
}

/** Before the first write, so that the next run knows what a killed one has left. */
function renewLease({ name, lease }: Survey, { owned, wanted }: Plan, folder: string, notebookId: string): void {
  const titles = [...owned, ...wanted].map(({ title }) => title);
  const known = new Set(lease?.titles);
  const onRecord = new Set(lease?.build === BUILD ? lease.contents.map(({ title }) => title) : []);
  if (titles.every((title) => known.has(title)) && wanted.every(({ title }) => onRecord.has(title))) return;
  const contents = wanted.map(({ title, files }) => ({ title, ...described(files) }));
  saveLease(notebookId, { folder, name, titles, contents });
}

function changesFor({ name, contents, limits }: Survey, plan: Plan, folder: string, notebookId: string): Changes {
  const ids = new Set(plan.owned.map(({ id }) => id));
  return {
    ...plan,
    contents,
    sourceLimit: limits.sources,
    ownedIn: (listing) =>
      syncedIn(listing).filter((source) => source.name === name && (source.isProven || ids.has(source.id))),
    // Two first syncs at once may be of different folders. Any other run has passed the same guards as this one.
    mayReplace: ({ title }) => ids.size > 0 || readLease(notebookId, folder, name)?.titles.includes(title) === true,
  };
}

/** Gives the listing that the run starts from. */
async function takeOver(survey: Survey, plan: Plan, folder: string, remote: Remote): Promise<SyncListing> {
  renewLease(survey, plan, folder, remote.notebook_id);
  const unchecked = survey.owned.filter(({ isProven }) => !isProven);
  if (!unchecked.length) return survey.listing;
  await remote.retitle(unchecked);
  return remote.list();
}

export async function mirror(
  survey: Survey,
  folder: Folder,
  remote: Remote,
  { dryRun, force }: { dryRun: boolean; force: boolean },
  activity: Activity,
) {
  const plan = await planFor(survey, force).catch(async (error) => {
    // A second copy that does not fit is first of all a second copy.
    throw (!force && (await conflictIn(survey, folder))) || error;
  });
  const conflict = await conflictIn(survey, folder);
  if (conflict && !force) throw conflict;
  const forced = plan.outdated.filter((source) => conflict || survey.unproven.includes(source));
  if (forced.some(({ isOurs }) => !isOurs)) await remote.requireDelete();

  const isFirst = !plan.owned.length;
  const sharing = isFirst ? await remote.sharing().catch(() => 'unknown' as const) : undefined;
  const listing = dryRun ? survey.listing : await takeOver(survey, plan, folder.path, remote);
  const changes = changesFor(survey, plan, folder.path, remote.notebook_id);
  const done = await new Application(changes, listing, dryRun ? rehearsal(listing) : remote, activity.progress).run();
  return { ...outcomeOf(survey, plan, done), sharing: sharing === 'private' ? undefined : sharing };
}
