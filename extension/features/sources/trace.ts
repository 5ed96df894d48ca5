import type { Traced } from '../../../shared/contracts/places.ts';
import { parseSyncTitle } from '../../../shared/sync-title.ts';
import type { Source } from '../../google/source-row.ts';

/** What leads from a passage back to its web page, or lets the server find its file. */
export function traceOf(sources: Source[], sourceId: string | undefined, text: string, start: number): Traced {
  const source = sources.find(({ id }) => id === sourceId);
  if (!source) return {};
  return { url: source.url, trace: parseSyncTitle(source.title) && { text, start, revision: source.revision } };
}
