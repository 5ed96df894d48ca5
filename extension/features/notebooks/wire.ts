import type { Call, WriteCall } from '../../google/batchexecute.ts';
import { CTX } from '../../google/batchexecute.ts';
import type { NotebookSummary } from '../../google/notebook-row.ts';
import { decodeSummary } from '../../google/notebook-row.ts';
import { listAt, required, textAt } from '../../google/slots.ts';
import { understood } from '../../google/unread.ts';
export function createNotebook(title: string): WriteCall<NotebookSummary> {
  return { id: 'CCqFvf', writes: true, params: [title, null, null, CTX], decode: decodeSummary };
}

export function getOverview(id: string): Call<{ summary: string; questions: string[] }> {
  return {
    id: 'VfAZjd',
    writes: false,
    notebook: id,
    params: [id, CTX],
    decode: (result, unread) => ({
      summary: textAt(listAt('the summary', result, 0, 0), 0) ?? '',
      questions: understood(
        'suggested question',
        listAt('the suggested questions', result, 0, 1, 0),
        (pair) => required('a suggested question', textAt(pair, 0)),
        unread,
      ),
    }),
  };
}
