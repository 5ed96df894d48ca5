import type { Source } from '../../simulator/state.ts';

export const NAME = 'team';
export const STATUS = { processing: 1, ready: 2, failed: 3 };

export function isBundle({ title }: Pick<Source, 'title'>): boolean {
  return title.includes(' …');
}

/** Paths with their texts, by what the source holds and not by its digests. */
export function filesIn(source: Pick<Source, 'title' | 'text'>): [string, string][] {
  const { title, text } = source;
  if (!isBundle(source)) return [[title.slice(NAME.length + 1, title.lastIndexOf(' #')), text]];
  return [...text.matchAll(/^=== [^/]+\/(\S+) #\w+ ===\n\n(.*)$/gm)].map(([, path, text]) => [path!, text!]);
}

/** Every text that is ready, by path. */
export function readyIn(sources: Source[]): Map<string, string[]> {
  const versions = new Map<string, string[]>();
  for (const [path, text] of sources.filter(({ status }) => status === STATUS.ready).flatMap(filesIn))
    versions.set(path, [...(versions.get(path) ?? []), text]);
  return versions;
}
