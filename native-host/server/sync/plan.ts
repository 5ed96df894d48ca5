import { BridgeError } from '../../../shared/errors.ts';
import { isInRange, type Range, type Span, syncTitle } from '../../../shared/sync-title.ts';
import { type Bundle, bundled, merged } from './bundles.ts';
import { digestOfText, type SyncFile } from './scan.ts';
import { holdsContent, isReady, type Synced } from './synced.ts';

/** A source that the folder calls for. */
export interface Wanted {
  title: string;
  span: Span;
  files: SyncFile[];
}

export interface Limits {
  sources: number;
  words: number;
}

export function isInSpan({ key, weight }: SyncFile, span: Span): boolean {
  return 'key' in span ? key === span.key : weight !== undefined && isInRange(key, span);
}

/** Would the other source hold a version of one of these files? */
export function overlaps({ files }: Wanted, { span }: Synced): boolean {
  return files.some((file) => isInSpan(file, span));
}

function bundleTitle(name: string, range: Range, files: SyncFile[]): string {
  return syncTitle(name, range, digestOfText(files.map(({ key, digest }) => `${key} ${digest}\n`).join('')));
}

/** Is this just what the folder's files would give? */
export function matchesFolder({ name, span, title }: Synced, files: SyncFile[]): boolean {
  const inside = files.filter((file) => isInSpan(file, span));
  if ('from' in span) return bundleTitle(name, span, inside) === title;
  return inside.some(({ digest }) => syncTitle(name, span, digest) === title);
}

/** Of identical documents one is uploaded: the one that the notebook has already, or else the first. Gives each copy with that one. */
export function copiesAmong(files: SyncFile[], name: string, owned: Synced[]): Map<SyncFile, SyncFile> {
  const present = new Set(owned.filter(holdsContent).map(({ title }) => title));
  const isThere = (file: SyncFile) => present.has(syncTitle(name, file, file.digest));
  const documents = files.filter(({ weight }) => weight === undefined);
  const [originals, copies] = [new Map<string, SyncFile>(), new Map<SyncFile, SyncFile>()];
  for (const file of documents.sort((a, b) => Number(isThere(b)) - Number(isThere(a)))) {
    const original = originals.get(file.digest);
    if (original) copies.set(file, original);
    else originals.set(file.digest, file);
  }
  return copies;
}

/** `noRoom` holds the documents that no slot is left for. One slot always stays free, for a new version to go in before the old one leaves. */
export function layOut(
  files: SyncFile[],
  name: string,
  owned: Synced[],
  others: number,
  limits: Limits,
): { wanted: Wanted[]; noRoom: SyncFile[] } {
  const slots = limits.sources - others - 1;
  const present = new Set(owned.filter(holdsContent).map(({ title }) => title));
  const isThere = ({ title }: Wanted) => present.has(title);
  const single = (file: SyncFile): Wanted => ({
    title: syncTitle(name, file, file.digest),
    span: { key: file.key },
    files: [file],
  });
  const ofBundle = ({ files, ...span }: Bundle): Wanted => ({
    title: bundleTitle(name, span, files),
    span,
    files,
  });
  const ranges = owned.flatMap(({ span }) => ('from' in span ? span : []));
  // A folder near the limit must not swing between the two layouts, nor a single edit undo a notebook that was filled since.
  const fits = files.length <= (ranges.length ? slots / 2 : Math.max(slots, present.size));
  if (fits) return { wanted: files.map(single), noRoom: [] };

  const texts = files.filter(({ weight }) => weight !== undefined);
  const ownedKeys = new Set(owned.flatMap(({ span }) => ('key' in span ? span.key : [])));
  const documents = files
    .filter(({ weight }) => weight === undefined)
    .sort((a, b) => Number(ownedKeys.has(b.key)) - Number(ownedKeys.has(a.key)));
  const loose = bundled(texts, ranges, Math.max(slots - documents.length, 1), limits.words);
  const asItIs = [...loose.map(ofBundle), ...documents.map(single)];
  if (asItIs.length <= slots || asItIs.every(isThere)) return { wanted: asItIs, noRoom: [] };

  const bundles = merged(loose, slots - documents.length, limits.words);
  const room = Math.max(slots - bundles.length, documents.filter(({ key }) => ownedKeys.has(key)).length);
  const needed = bundles.length + Math.min(room, documents.length);
  if (needed > Math.max(slots, present.size)) {
    throw new BridgeError(
      'RESOURCE_EXHAUSTED',
      `The folder needs ${needed} sources and one to spare, and ${slots + 1} of the notebook's limit of ${limits.sources} are free for it. Leave some files out in .notebookignore, or delete other sources. Nothing was changed.`,
    );
  }
  return { wanted: [...bundles.map(ofBundle), ...documents.slice(0, room).map(single)], noRoom: documents.slice(room) };
}

/** The source that stands for each title: the newest that is ready, so that two runs at once agree. */
export function keepersAmong(owned: Synced[]): Map<string, Synced> {
  const readyLast = owned.filter(holdsContent).sort((a, b) => Number(isReady(a)) - Number(isReady(b)));
  return new Map(readyLast.map((source) => [source.title, source]));
}

export function outdatedAmong(owned: Synced[], wanted: Wanted[]): Synced[] {
  const keepers = keepersAmong(owned);
  const kept = new Set(wanted.map(({ title }) => keepers.get(title)));
  return owned.filter((source) => !kept.has(source));
}
