import type { SyncListing } from '../../../shared/contracts/index.ts';
import { failure } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { BUILD } from '../../../shared/product.ts';
import type { Activity } from '../../../shared/rpc.ts';
import { keyOf, shortDigest } from '../../../shared/sync-title.ts';
import { anotherFolders, type FileSet, mostWouldLeave, secondCopy } from './conflicts.ts';
import { Contents, versionOf } from './contents.ts';
import { described, type Lease, versionLine, versionsIn } from './lease.ts';
import { copiesAmong, type Limits, matchesFolder } from './plan.ts';
import type { Remote } from './remote.ts';
import { type KnownWords, type SyncFile, scan } from './scan.ts';
import { type Synced, syncedIn } from './synced.ts';
import type { Tree } from './walk.ts';

/** The smallest of any account, for when Google does not tell. */
const FREE_SOURCE_LIMIT = 50;

export interface Folder {
  path: string;
  walk(): Tree;
  /** Of every folder on this machine that feeds the notebook. */
  leases: Lease[];
}

/** The notebook and the folder as a run found them. */
export interface Survey {
  name: string;
  listing: SyncListing;
  limits: Limits;
  tree: Tree;
  /** What the folder holds, with one of each set of identical documents. */
  files: SyncFile[];
  /** Tells whether the folder would now give other files. */
  hasChanged(): Promise<boolean>;
  lease?: Lease;
  /** The sources that are known to be of this mirror. */
  owned: Synced[];
  /** Sources with this mirror's name that nothing proves to be ours. */
  unproven: Synced[];
  contents: Contents;
  /** The file cannot be read now, so what was synced from it stays. */
  isUnreadable(key: string): boolean;
}

function wordsAmong(contents: Omit<Lease['contents'][number], 'title'>[]): KnownWords {
  const known = new Map<string, number | undefined>();
  for (const { files, words } of contents) for (const [index, line] of files.entries()) known.set(line, words?.[index]);
  return (key, digest) => known.get(versionLine({ key, digest: shortDigest(digest) }));
}

/** The listing comes first, so that no source is missed for a file that was made during the scan. */
export async function survey(folder: Folder, remote: Remote, activity: Activity): Promise<Survey> {
  const { name } = remote;
  const listing = await remote.list();
  const limits = {
    sources: listing.source_limit ?? FREE_SOURCE_LIMIT,
    words: Math.min(listing.word_limit ?? LIMITS.sourceWords, LIMITS.sourceWords),
  };
  const lease = folder.leases.find((each) => each.folder === folder.path && each.name === name);
  const screened = lease?.build === BUILD ? lease.contents : [];
  const tree = folder.walk();
  const found = await scan(tree, name, limits.words, activity, wordsAmong(screened));

  const named = syncedIn(listing).filter((source) => source.name === name);
  const owned = named.filter((source) => source.isProven || source.isOnRecord || matchesFolder(source, found));
  if (!found.length && owned.length) {
    throw failure('nothing_to_sync', { name, count: owned.length });
  }
  const copies = copiesAmong(found, name, owned);
  for (const [copy, original] of copies) tree.skipped.set(copy.path, `is the same as ${original.path}`);
  const files = found.filter((file) => !copies.has(file));

  const contents = new Contents(remote, files);
  for (const { title, files } of folder.leases.flatMap((each) => each.contents))
    contents.remember(title, versionsIn(files));
  const unreadable = [...tree.unreadable.keys()].map(keyOf);
  return {
    name,
    listing,
    limits,
    tree,
    files,
    async hasChanged() {
      const then = described(found);
      const now = await scan(folder.walk(), name, limits.words, { ...activity, progress() {} }, wordsAmong([then]));
      return described(now).files.join() !== then.files.join();
    },
    lease,
    owned,
    unproven: named.filter((source) => !owned.includes(source)),
    contents,
    isUnreadable: (key) => unreadable.some((path) => (path.endsWith('/') ? key.startsWith(path) : key === path)),
  };
}

/** Why this folder should not go on without a person's word, if there is a reason. */
export async function conflictIn(survey: Survey, { path, leases }: Folder) {
  const { name, listing, lease, owned, unproven, contents } = survey;
  const local: FileSet = { name, folders: [path], versions: survey.files.map(versionOf) };
  async function mirrorOf(name: string, sources: Synced[]): Promise<FileSet> {
    await contents.learn(sources);
    const titles = new Set(sources.map(({ title }) => title));
    const feeders = leases.filter((each) => each.name === name && each.titles.some((title) => titles.has(title)));
    return {
      name,
      folders: feeders.map(({ folder }) => folder),
      versions: sources.flatMap((source) => contents.of(source)),
    };
  }

  if (owned.length || (unproven.length && !lease)) {
    const known = new Set(lease?.titles);
    const holdsLease = lease && owned.every(({ title }) => known.has(title));
    const taken = holdsLease
      ? undefined
      : anotherFolders(await mirrorOf(name, lease ? owned : [...owned, ...unproven]), local);
    return taken ?? mostWouldLeave(await mirrorOf(name, owned), local, survey.isUnreadable);
  }
  const others = syncedIn(listing).filter((source) => source.name !== name);
  for (const other of new Set(others.map(({ name }) => name))) {
    const sources = others.filter((source) => source.name === other);
    const copy = secondCopy(await mirrorOf(other, sources), local);
    if (copy) return copy;
  }
  return undefined;
}
