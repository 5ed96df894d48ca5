import { hasCredentialShape } from './scrubber.ts';

/**
 * A sync carries on from another machine by its sources' titles, so these forms are a stored format:
 *
 *   repo/docs/api.md #3f2a9c12-5d07e2b4          one file
 *   repo/docs/a.md … guide/ #0b7e4412-91c3aa60   a bundle of the files from "a.md" up to, but not including, "guide/"
 *
 * Seven digits are a digest of the content. The eighth counts the parts of the sync's name, which tells
 * the sync "repo" from the sync "repo/docs". The last eight are a check over all that stands before them.
 * The first format had no check, and so a title of that form may be a person's.
 */
const TITLE = /^((.+) #([0-9a-f]{7})([1-9a-f]))(?:-([0-9a-f]{8}))?$/;
const RANGE = ' …';
/** An upload has its title as its file name until it is renamed, and a file name cannot hold a slash. */
const SLASH_IN_FILE_NAME = '∕';

export const MOST_NAME_PARTS = 15;

/** The keys from `from` up to `to`, or to the end without one. */
export interface Range {
  from: string;
  to?: string;
}
export type Span = { key: string } | Range;

export function isInRange(key: string, { from, to }: Range): boolean {
  return key >= from && (!to || key < to);
}

/** A path as titles hold it: with nothing that Google might tidy away, or that has a meaning here. */
export function keyOf(path: string): string {
  const key = path.normalize().replace(/[\p{Cc}\p{Cf}…∕]|[^\S ]|(?<=^| ) | (?=$|\/)/gu, encodeURIComponent);
  // A path that looks like a credential would come back redacted, and never match again.
  if (!hasCredentialShape(key)) return key;
  return key.replace(/[ =%]|(?<=ya29)\./g, (char) => `%${char.charCodeAt(0).toString(16)}`);
}

/** As much of a digest as a title holds. */
export function shortDigest(digest: string): string {
  return digest.slice(0, 7);
}

/** FNV-1a. It tells an edited title from ours, and keeps no secret. */
function checkOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

export function syncTitle(name: string, span: Span, digest: string): string {
  const what = 'key' in span ? span.key : `${span.from}${RANGE}${span.to ? ` ${span.to}` : ''}`;
  const unchecked = `${name}/${what} #${shortDigest(digest)}${name.split('/').length.toString(16)}`;
  return `${unchecked}-${checkOf(unchecked)}`;
}

export function uploadName(title: string, extension: string): string {
  return `${title.replaceAll('/', SLASH_IN_FILE_NAME)}.${extension}`;
}

export interface SyncTitle {
  name: string;
  span: Span;
  digest: string;
  /** In the present form, whichever form it was given in. */
  title: string;
  /** It has its check, so no person typed or edited it. */
  isProven: boolean;
}

export function parseSyncTitle(given: string): SyncTitle | undefined {
  const text = given.includes('/') ? given : given.replaceAll(SLASH_IN_FILE_NAME, '/').replace(/\.\w+$/, '');
  const [, unchecked, path, digest, depth, check] = TITLE.exec(text) ?? [];
  if (!unchecked || !path || !digest || !depth) return undefined;
  if (check && check !== checkOf(unchecked)) return undefined;
  const parts = path.split('/');
  const name = parts.splice(0, Number.parseInt(depth, 16)).join('/');
  const [key = '', to] = parts.join('/').split(RANGE);
  if (!name || (!key && to === undefined)) return undefined;
  const span = to === undefined ? { key } : { from: key, to: to.slice(1) || undefined };
  return { name, span, digest, title: `${unchecked}-${checkOf(unchecked)}`, isProven: check !== undefined };
}

/** Opens each file in a bundle, so that a citation leads to the file, and a later run can tell which files changed. */
export function fileHeader(name: string, key: string, digest: string): string {
  return `=== ${name}/${key} #${digest.slice(0, 8)} ===`;
}

/** The path holds the sync's name. */
export function fileHeadersIn(text: string): { path: string; digest: string }[] {
  return [...text.matchAll(/=== ([^\n]{1,1000}?) #([0-9a-f]{8}) ===/g)].map(([, path = '', digest = '']) => ({
    path,
    digest: shortDigest(digest),
  }));
}
