import { hasCode } from '../../shared/errors.ts';
import { type Call, CTX, type WriteCall } from './batchexecute.ts';
import { decodeNote } from './notes.ts';
import { decodeLimits } from './quota.ts';
import type { Reader } from './reader.ts';
import { at, drift, listAt, numberAt, required, textAt, timeAt } from './slots.ts';
import { decodeSource } from './sources.ts';

export type NotebookSummary = ReturnType<typeof decodeSummary>;
export type Notebook = ReturnType<typeof decodeNotebook>;

function decodeSummary(row: unknown) {
  return {
    id: required('the id of a notebook', textAt(row, 2)),
    title: required('the title of a notebook', at(row, 0) === undefined ? '' : textAt(row, 0)),
    emoji: textAt(row, 3),
    isOwned: numberAt(row, 5, 0) === 1,
    createdAt: timeAt(row, 5, 8),
    sourceCount: listAt('the sources of a notebook', row, 1).length || (numberAt(row, 15) ?? 0),
  };
}

function decodeNotebook(row: unknown) {
  return {
    ...decodeSummary(row),
    sources: listAt('the sources of a notebook', row, 1).map(decodeSource),
    /** Pasted text is stored as notes like these, which the user sees among the sources. */
    sourceNotes: listAt('the notes of a notebook', row, 17)
      .map(decodeNote)
      .filter((note) => note.isSource),
    limits: decodeLimits(at(row, 10)),
  };
}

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

export function createNotebook(title: string): WriteCall<NotebookSummary> {
  return { id: 'CCqFvf', writes: true, params: [title, null, null, CTX], decode: decodeSummary };
}

export function getNotebook(id: string): Call<Notebook> {
  return {
    id: 'rLM1Ne',
    writes: false,
    notebook: id,
    params: [id, null, CTX, null, 1, [[null, null, []]]],
    decode(result) {
      const notebook = decodeNotebook(at(result, 0));
      if (notebook.id !== id) throw drift('another notebook than the one asked for');
      return notebook;
    },
  };
}

export function getOverview(id: string): Call<{ summary: string; questions: string[] }> {
  return {
    id: 'VfAZjd',
    writes: false,
    notebook: id,
    params: [id, CTX],
    decode: (result) => ({
      summary: textAt(listAt('the summary', result, 0, 0), 0) ?? '',
      questions: listAt('the suggested questions', result, 0, 1, 0).map((pair) =>
        required('a suggested question', textAt(pair, 0)),
      ),
    }),
  };
}
