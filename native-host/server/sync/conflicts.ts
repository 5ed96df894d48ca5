import { join } from 'node:path';
import { BridgeError } from '../../../shared/errors.ts';
import { counted } from '../../../shared/text.ts';
import { baseName, type Version } from './contents.ts';
import { versionLine } from './lease.ts';

/** The files of a folder, or of a mirror with the folders that are known to feed it. */
export interface FileSet {
  name: string;
  folders: string[];
  versions: Version[];
}

function conflict(reason: string, what: string, wayOut: string): BridgeError {
  return new BridgeError('CONFLICT', `${what} Nothing was changed. ${wayOut}`, { reason });
}

function isMost(part: number, whole: number): boolean {
  return part > whole / 2;
}

function countKeys(versions: Version[]): number {
  return new Set(versions.map(({ key }) => key)).size;
}

/** For a mirror that this folder did not leave as it is. */
export function anotherFolders(mirror: FileSet, local: FileSet): BridgeError | undefined {
  const here = new Set(local.versions.map(versionLine));
  const unchanged = countKeys(mirror.versions.filter((version) => here.has(versionLine(version))));
  const total = countKeys(mirror.versions);
  if (!total || isMost(unchanged, total)) return undefined;
  const [feeder] = mirror.folders.filter((folder) => !local.folders.includes(folder));
  return conflict(
    'another_folder',
    `The notebook has a mirror named "${mirror.name}"${feeder ? `, synced from ${feeder},` : ''} and this folder holds only ${unchanged} of its ${counted(total, 'file')} unchanged.`,
    'If this folder is about something else, give it another name (--name). To replace that mirror, use force (--force).',
  );
}

/** `mayStay` tells a file that cannot be read now, and so does not leave. */
export function mostWouldLeave(
  mirror: FileSet,
  local: FileSet,
  mayStay: (key: string) => boolean,
): BridgeError | undefined {
  const keys = new Set(local.versions.map(({ key }) => key));
  const absent = mirror.versions.filter(({ key }) => !keys.has(key) && !mayStay(key));
  if (!absent.length) return undefined;
  // A moved file turns up under a new path. Copies that were there already replace nothing.
  const mirrored = new Set(mirror.versions.map(({ key }) => key));
  const arrived = new Set(local.versions.filter(({ key }) => !mirrored.has(key)).map(({ digest }) => digest));
  const leaving = countKeys(absent.filter(({ digest }) => !arrived.has(digest)));
  const total = countKeys(mirror.versions);
  if (!isMost(leaving, total)) return undefined;
  return conflict(
    'most_would_leave',
    `${leaving} of the ${counted(total, 'file')} that "${mirror.name}" has in the notebook would be removed.`,
    'If those files are gone or left out on purpose, use force (--force). If this folder is now about something else, give it another name (--name).',
  );
}

/** Two files are one if they share their path in a title, their place on disk, or their name and content. */
function marksOf({ name, folders }: FileSet, { key, digest }: Version): string[] {
  const places = folders.map((folder) => `place ${join(folder, key)}`);
  return [`title ${name}/${key}`, `content ${baseName(key)} ${digest}`, ...places];
}

function countShared(some: FileSet, others: FileSet): number {
  const marks = new Set(others.versions.flatMap((version) => marksOf(others, version)));
  return countKeys(some.versions.filter((version) => marksOf(some, version).some((mark) => marks.has(mark))));
}

/** For a folder that has no mirror under its name. */
export function secondCopy(other: FileSet, local: FileSet): BridgeError | undefined {
  const shared = countShared(local, other);
  const isCopy =
    isMost(shared, countKeys(local.versions)) || isMost(countShared(other, local), countKeys(other.versions));
  if (!isCopy) return undefined;
  const [feeder] = other.folders;
  const wayOut = anotherFolders(other, local)
    ? `Sync that mirror's own folder instead. To replace that mirror with this folder, give the name "${other.name}" (--name) and force (--force).`
    : `To carry that mirror on from this folder, give the name "${other.name}" (--name).`;
  return conflict(
    'second_copy',
    `${shared} of this folder's ${counted(countKeys(local.versions), 'file')} are in the notebook already, in the mirror "${other.name}"${feeder ? ` of ${feeder}` : ''}.`,
    `${wayOut} For a second copy, use force (--force).`,
  );
}
