import type { Call } from '../../google/batchexecute.ts';
import { listAt, numberAt, required, textAt, textsAt } from '../../google/slots.ts';

export interface Passage {
  sourceId: string;
  text: string;
  /** Across all sources; 1 is best. */
  rank: number;
  start: number;
}

/** Clients disagree on how to name several sources, so the caller filters the result. */
export function searchPassages(notebook: string, query: string): Call<Passage[]> {
  return {
    id: 'ASU5Oe',
    writes: false,
    notebook,
    params: [notebook, query, null, [1]],
    decode: (result) =>
      listAt('the passages', result, 0)
        .flatMap((source) =>
          listAt('the passages of a source', source, 1).map((hit) => ({
            sourceId: required('the source of a passage', textAt(source, 0)),
            text: textsAt('the text of a passage', hit, 0, 0, 0).join(''),
            rank: numberAt(hit, 1) ?? Number.MAX_SAFE_INTEGER,
            start: numberAt(hit, 2, 0, 1) ?? 0,
          })),
        )
        .sort((a, b) => a.rank - b.rank),
  };
}
