import { hasCode } from '../../shared/errors.ts';
import type { Call } from './batchexecute.ts';
import { CTX } from './batchexecute.ts';
import type { NotebookSummary } from './notebook-row.ts';
import { decodeSummary } from './notebook-row.ts';
import type { Reader } from './reader.ts';
import { listAt } from './slots.ts';
/** Only the recently viewed ones. */
export const listRecentNotebooks: Call<NotebookSummary[]> = {
  id: 'wXbhsf',
  writes: false,
  params: [null, 1, null, CTX, null, [[null, null, []], [[]], [null, []]]],
  decode: (result) => listAt('the list of notebooks', result, 0).map(decodeSummary),
};

/** Google's home page has stopped making that call, so nothing may fail for want of it. */
export function recentNotebooks(google: Pick<Reader, 'read'>): Promise<NotebookSummary[]> {
  return google
    .read(listRecentNotebooks)
    .catch((error) =>
      hasCode(error, 'UPSTREAM_SCHEMA_DRIFT', 'INVALID_ARGUMENT', 'NOT_FOUND') ? [] : Promise.reject(error),
    );
}
