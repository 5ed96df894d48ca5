import type { Call } from '../../google/batchexecute.ts';
import { drift, listAt, numberAt, required, textAt } from '../../google/slots.ts';
import { understood } from '../../google/unread.ts';

export interface Passage {
  sourceId: string;
  text: string;
  /** Across all sources; 1 is best. */
  rank: number;
  start: number;
}

function hitsOf(group: unknown) {
  const sourceId = required('the source of a passage', textAt(group, 0));
  return listAt('the passages of a source', group, 1).map((hit) => ({ sourceId, hit }));
}

function decodePassage({ sourceId, hit }: { sourceId: string; hit: unknown }): Passage {
  const parts = listAt('the text of a passage', hit, 0, 0, 0);
  if (parts.some((part) => part !== null && typeof part !== 'string')) throw drift('the text of a passage');
  return {
    sourceId,
    text: parts.join(''),
    rank: numberAt(hit, 1) ?? Number.MAX_SAFE_INTEGER,
    start: numberAt(hit, 2, 0, 1) ?? 0,
  };
}

/** Clients disagree on how to name several sources, so the caller filters the result. */
export function searchPassages(notebook: string, query: string): Call<Passage[]> {
  return {
    id: 'ASU5Oe',
    writes: false,
    notebook,
    params: [notebook, query, null, [1]],
    decode(result, unread) {
      const hits = understood('group of passages', listAt('the passages', result, 0), hitsOf, unread).flat();
      return understood('passage', hits, decodePassage, unread).sort((a, b) => a.rank - b.rank);
    },
  };
}
