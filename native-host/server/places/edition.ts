import { fileHeader, fileHeadersIn } from '../../../shared/sync-title.ts';
import type { Version } from '../sync/contents.ts';
import { digestOfText } from '../sync/scan.ts';
import { gistOf, occurrences, type Stretch } from './gist.ts';
import type { Fed } from './mirrors.ts';

/** How far an offset can be off in a block: the text of a table has marks that Google does not count. */
const SLACK = 8;

/** The gist of a source as it was synced, and the stretch of it that each file takes. */
export interface Edition {
  gist: string;
  files: (Version & Stretch)[];
  /** Only in an edition that is made from Google's text. `at` is in the gist. */
  blocks?: { start: number; text: string; at: number }[];
}

export function editionOfFiles({ name, isBundle }: Fed, texts: (Version & { text: string })[]) {
  const parts: string[] = [];
  let to = 0;
  const files = texts.map(({ key, digest, text }) => {
    const [header, body] = [isBundle ? gistOf(fileHeader(name, key, digestOfText(text))) : '', gistOf(text)];
    parts.push(header, body);
    to += header.length + body.length;
    return { key, digest, from: to - body.length, to };
  });
  return { gist: parts.join(''), files };
}

/** It has no files unless the headers are just those that were sent, since any other would misplace a passage. */
export function editionOfGoogle({ name, isBundle, versions }: Fed, given: { start: number; text: string }[]): Edition {
  const label = (path: string, digest: string) => `${gistOf(path)} ${digest}`;
  const expected = new Set(versions.map(({ key, digest }) => label(`${name}/${key}`, digest)));
  const headers: (Stretch & { label: string })[] = [];
  let gist = '';
  const blocks = given.map((block) => {
    const at = gist.length;
    for (const line of block.text.split('\n')) {
      const from = gist.length;
      gist += gistOf(line);
      const [header] = isBundle && line.startsWith('=== ') ? fileHeadersIn(line) : [];
      const found = header && label(header.path, header.digest);
      if (found && expected.has(found)) headers.push({ label: found, from, to: gist.length });
    }
    return { ...block, at };
  });
  const isAsSent =
    headers.length === versions.length &&
    versions.every(({ key, digest }, index) => headers[index]?.label === label(`${name}/${key}`, digest));
  const files = versions.map((version, index) => ({
    ...version,
    from: headers[index]?.to ?? 0,
    to: headers[index + 1]?.from ?? gist.length,
  }));
  return { gist, blocks, files: isAsSent || !isBundle ? files : [] };
}

/** The one place of a passage. Among several, only Google's offset can choose. */
export function findIn({ gist, blocks }: Edition, passage: string, start: number): Stretch | undefined {
  const wanted = gistOf(passage);
  const only = (places: number[], shift = 0) =>
    places.length === 1 ? places.map((at) => ({ from: at + shift, to: at + shift + wanted.length }))[0] : undefined;
  const anywhere = only(occurrences(gist, wanted, 2));
  const block = blocks?.findLast((each) => each.start <= start && each.text);
  if (anywhere || !block || !wanted) return anywhere;
  const at = block.at + gistOf(block.text.slice(0, start - block.start)).length;
  if (gist.startsWith(wanted, at)) return only([at]);
  const near = Math.max(at - SLACK, 0);
  return only(occurrences(gist.slice(near, at + SLACK + wanted.length), wanted), near);
}
