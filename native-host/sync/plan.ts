import { BridgeError } from '../../shared/errors.ts';
import type { SyncListing } from '../../shared/operations/sync.ts';
import { isInRange, parseSyncTitle, type Span, syncTitle } from '../../shared/sync-title.ts';
import { type Bundle, bundled, merged } from './bundles.ts';
import { digestOfText, type SyncFile } from './scan.ts';

/** A source that the folder calls for. */
export interface Wanted {
  title: string;
  span: Span;
  files: SyncFile[];
}

/** A source that this sync made. */
export interface Owned {
  id: string;
  title: string;
  span: Span;
  status: string;
}

export interface Limits {
  sources: number;
  words: number;
}

export function ownedIn({ sources }: SyncListing, name: string): Owned[] {
  return sources.flatMap(({ id, title, status }) => {
    const parsed = parseSyncTitle(title);
    return parsed?.name === name ? { id, status, title: parsed.title, span: parsed.span } : [];
  });
}

export function holdsContent({ status }: Owned): boolean {
  return status !== 'failed' && status !== 'pending';
}

/** A row may have no status at all, and such a row never gets one. */
export function isReady({ status }: Owned): boolean {
  return status === 'ready' || status === 'unknown';
}

/** Does the old source hold an earlier version of one of these files? */
export function replaces({ files }: Wanted, { span }: Owned): boolean {
  if ('key' in span) return files.some(({ key }) => key === span.key);
  return files.some(({ key, weight }) => weight !== undefined && isInRange(key, span));
}

export function hasSameContent(a: { title: string }, b: { title: string }): boolean {
  return a.title.slice(-8) === b.title.slice(-8);
}

/** `noRoom` holds the documents that no slot is left for. One slot always stays free, for a new version to go in before the old one leaves. */
export function layOut(
  files: SyncFile[],
  name: string,
  owned: Owned[],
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
    title: syncTitle(name, span, digestOfText(files.map(({ key, digest }) => `${key} ${digest}\n`).join(''))),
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
      `The folder needs ${needed} sources and one to spare, and ${slots + 1} of the notebook's limit of ${limits.sources} are free for it. Ignore some files in .gitignore, or delete other sources. Nothing was changed.`,
    );
  }
  return { wanted: [...bundles.map(ofBundle), ...documents.slice(0, room).map(single)], noRoom: documents.slice(room) };
}

/** Of several sources with one title the oldest that is ready stays, so that two runs at once agree. */
export function compare(wanted: Wanted[], owned: Owned[]): { missing: Wanted[]; outdated: Owned[] } {
  const unmatched = new Set(wanted.map(({ title }) => title));
  const outdated = owned
    .toSorted((a, b) => Number(isReady(b)) - Number(isReady(a)))
    .filter((source) => !(holdsContent(source) && unmatched.delete(source.title)));
  return { missing: wanted.filter(({ title }) => unmatched.has(title)), outdated };
}
