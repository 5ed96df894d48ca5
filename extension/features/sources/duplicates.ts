import type { Source } from '../../google/source-row.ts';
import { essence, fragmentOf, present } from './kinds.ts';

function originOf({ videoId, driveId, url }: Source): string | undefined {
  if (videoId) return `video ${videoId}`;
  if (driveId) return `drive ${driveId}`;
  return url && `url ${essence(url)} ${fragmentOf(url) ?? ''}`;
}

/** For each further copy of a link, the id of the oldest that is ready, or else of the oldest. A failed row is no copy of anything. */
export function duplicatesIn(sources: Source[]): Map<string, string> {
  const firsts = new Map<string, string>();
  const duplicates = new Map<string, string>();
  const bestFirst = (a: Source, b: Source) =>
    Number(b.isUsable) - Number(a.isUsable) || (a.createdAt ?? 0) - (b.createdAt ?? 0);
  for (const source of present(sources).toSorted(bestFirst)) {
    const origin = originOf(source);
    if (!origin || source.status === 'failed') continue;
    const first = firsts.get(origin);
    if (first) duplicates.set(source.id, first);
    else firsts.set(origin, source.id);
  }
  return duplicates;
}
