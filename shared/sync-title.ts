import { hasCredentialShape } from './scrubber.ts';

/**
 * Sync keeps no state but its sources' titles, so these forms are a stored format:
 *
 *   repo/docs/api.md #3f2a9c12          one file
 *   repo/docs/a.md … guide/ #0b7e4412   a bundle of the files from "a.md" up to, but not including, "guide/"
 *
 * Seven digits are a digest of the content. The eighth counts the parts of the sync's name, which tells
 * the sync "repo" from the sync "repo/docs".
 */
const TITLE = /^(.+) #([0-9a-f]{7})([1-9a-f])$/;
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

export function syncTitle(name: string, span: Span, digest: string): string {
  const what = 'key' in span ? span.key : `${span.from}${RANGE}${span.to ? ` ${span.to}` : ''}`;
  return `${name}/${what} #${digest.slice(0, 7)}${name.split('/').length.toString(16)}`;
}

export function uploadName(title: string, extension: string): string {
  return `${title.replaceAll('/', SLASH_IN_FILE_NAME)}.${extension}`;
}

export function parseSyncTitle(given: string): { name: string; span: Span; title: string } | undefined {
  const title = given.includes('/') ? given : given.replaceAll(SLASH_IN_FILE_NAME, '/').replace(/\.\w+$/, '');
  const [, path = '', , depth = '0'] = TITLE.exec(title) ?? [];
  const parts = path.split('/');
  const name = parts.splice(0, Number.parseInt(depth, 16)).join('/');
  const [key, to] = parts.join('/').split(RANGE);
  if (!name || key === undefined || !(key || to !== undefined)) return undefined;
  return { name, title, span: to === undefined ? { key } : { from: key, to: to.slice(1) || undefined } };
}

/** Opens each file in a bundle, so that a citation leads to the file, and a later run can tell which files changed. */
export function fileHeader(name: string, key: string, digest: string): string {
  return `=== ${name}/${key} #${digest.slice(0, 8)} ===`;
}

export function fileHeadersIn(text: string): string[] {
  return text.match(/=== [^\n]{1,1000}? #[0-9a-f]{8} ===/g) ?? [];
}

export function keyInHeader(name: string, header: string): string | undefined {
  return header.startsWith(`=== ${name}/`) ? header.slice(name.length + 5, header.lastIndexOf(' #')) : undefined;
}
