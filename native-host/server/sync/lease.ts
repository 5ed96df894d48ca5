import { readdirSync, readFileSync } from 'node:fs';
import * as z from 'zod';
import { BUILD } from '../../../shared/product.ts';
import { configPath } from '../../files/config-folder.ts';
import { writePrivate } from '../../files/json-file.ts';
import { type Version, versionOf } from './contents.ts';
import { digestOfText, type SyncFile } from './scan.ts';

const TITLES_KEPT = 5000;

/** That a folder feeds a mirror, and what it has put there. A stored format. */
const Lease = z.object({
  version: z.literal(1),
  folder: z.string(),
  name: z.string(),
  saved_at: z.number(),
  /** The build whose scan for secrets the files in `contents` have passed. */
  build: z.string(),
  /** Every title that this folder has added or taken over, oldest first. */
  titles: z.array(z.string()),
  /** The files of its present sources, as "digest key", and the words of each. */
  contents: z.array(z.object({ title: z.string(), files: z.array(z.string()), words: z.array(z.number()).optional() })),
});
export type Lease = z.infer<typeof Lease>;

function folderOf(notebookId: string): string {
  return configPath('mirrors', notebookId);
}

function pathOf(notebookId: string, { folder, name }: Pick<Lease, 'folder' | 'name'>): string {
  return configPath('mirrors', notebookId, `${digestOfText(`${folder}\n${name}`).slice(0, 16)}.json`);
}

/** A lease that cannot be read counts as none, which only makes a run more careful. */
function leaseAt(path: string): Lease | undefined {
  try {
    return Lease.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    return undefined;
  }
}

export function readLease(notebookId: string, folder: string, name: string): Lease | undefined {
  return leaseAt(pathOf(notebookId, { folder, name }));
}

/** Newest first. */
export function readLeases(notebookId: string): Lease[] {
  try {
    return readdirSync(folderOf(notebookId))
      .flatMap((file) => leaseAt(configPath('mirrors', notebookId, file)) ?? [])
      .sort((a, b) => b.saved_at - a.saved_at);
  } catch {
    return [];
  }
}

export function versionLine({ key, digest }: Version): string {
  return `${digest} ${key}`;
}

export function described(files: SyncFile[]) {
  return { files: files.map(versionOf).map(versionLine), words: files.map(({ words = 0 }) => words) };
}

export function versionsIn(lines: string[]): Version[] {
  return lines.map((line) => {
    const space = line.indexOf(' ');
    return { digest: line.slice(0, space), key: line.slice(space + 1) };
  });
}

/** Adds to what is on disk now, since another run of the same folder may have saved meanwhile. */
export function saveLease(
  notebookId: string,
  { folder, name, titles, contents }: Pick<Lease, 'folder' | 'name' | 'titles' | 'contents'>,
): void {
  const current = new Set(titles);
  const earlier = readLease(notebookId, folder, name)?.titles.filter((title) => !current.has(title)) ?? [];
  const kept = [...earlier, ...current].slice(-TITLES_KEPT);
  const lease: Lease = { version: 1, folder, name, saved_at: Date.now(), build: BUILD, titles: kept, contents };
  try {
    writePrivate(pathOf(notebookId, lease), JSON.stringify(lease));
  } catch {
    // The next run then has no lease, and goes by content.
  }
}
