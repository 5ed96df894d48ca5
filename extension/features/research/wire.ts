import { type Call, CTX, type WriteCall } from '../../google/batchexecute.ts';
import { at, drift, listAt, named, numberAt, required, rowWith, textAt, timeAt } from '../../google/slots.ts';
import type { Source } from '../../google/source-row.ts';
import { Unread, understood } from '../../google/unread.ts';
import { addSources } from '../sources/wire.ts';

const STATUSES = { 1: 'running', 2: 'finished', 3: 'no_matches', 4: 'cancelled', 6: 'finished' } as const;
const TYPES = { 1: 'web_page', 2: 'document', 3: 'presentation', 5: 'report', 8: 'spreadsheets' } as const;

export interface Inquiry {
  query: string;
  mode: string;
  corpus: string;
}
export type Run = ReturnType<typeof decodeRun>;
export type Finding = ReturnType<typeof decodeFinding>;

function decodeFinding(result: unknown, position: number) {
  const [url, title] = [textAt(result, 0), textAt(result, 1)];
  if (url === undefined && title === undefined) throw drift('a research result');
  return {
    index: position + 1,
    title: title ?? '',
    url,
    description: textAt(result, 2),
    type: named(TYPES, numberAt(result, 3)),
    report: numberAt(result, 3) === 5 ? textAt(result, 6, 0) : undefined,
  };
}

function decodeRun(row: unknown) {
  const info = at(row, 1);
  const rows = listAt('the results of a research run', info, 3, 0);
  // Each run keeps its own account of them, since a call is about one run at most.
  const results = understood('research result', rows, decodeFinding, new Unread());
  const readable = new Set(results.map(({ index }) => index));
  return {
    id: required('the id of a research run', textAt(row, 0)),
    query: textAt(info, 1, 0) ?? '',
    corpus: named<string>({ 1: 'web', 2: 'drive' }, numberAt(info, 1, 1)),
    mode: named<string>({ 1: 'fast', 5: 'deep' }, numberAt(info, 2)),
    status: named(STATUSES, numberAt(info, 4)),
    createdAt: timeAt(row, 3),
    summary: textAt(info, 3, 1),
    results,
    /** The indexes of the results that could not be read. */
    unreadResults: rows.map((_, position) => position + 1).filter((index) => !readable.has(index)),
  };
}

export function justStarted(id: string, inquiry: Inquiry): Run {
  return { ...decodeRun([id]), ...inquiry, status: 'running' };
}

function runRows(result: unknown): unknown[] {
  return listAt('the list of research runs', result, 0);
}

export function listRuns(notebook: string): Call<Run[]> {
  return {
    id: 'e3bVqc',
    writes: false,
    notebook,
    params: [CTX, null, notebook],
    decode: (result, unread) => understood('research run', runRows(result), decodeRun, unread),
  };
}

/** It fails if this run is strange, whatever the others are like. */
export function getRun(notebook: string, id: string): Call<Run | undefined> {
  return {
    ...listRuns(notebook),
    decode: (result) =>
      runRows(result)
        .filter((row) => textAt(row, 0) === id)
        .map(decodeRun)[0],
  };
}

export function startRun(notebook: string, inquiry: Inquiry): WriteCall<Run> {
  const isDeep = inquiry.mode === 'deep';
  const subject = [inquiry.query, inquiry.corpus === 'drive' ? 2 : 1];
  return {
    id: isDeep ? 'QA9ei' : 'Ljjv0c',
    writes: true,
    notebook,
    params: isDeep ? [null, [1], subject, 5, notebook] : [subject, null, 1, notebook],
    // A deep run's reply has two ids, and the listing uses the second.
    decode: (result) =>
      justStarted(
        required('the id of a research run', textAt(result, isDeep ? 1 : 0)?.match(/^[\w-]+$/)?.[0]),
        inquiry,
      ),
  };
}

export const findingSpec = {
  web: (url: string, title: string) => rowWith({ 2: [url, title], 10: 2 }),
  drive: (fileId: string, mime: string, title: string) => rowWith({ 0: [fileId, mime, 1, title], 10: 2 }),
  report: (title: string, markdown: string) => rowWith({ 1: [title, markdown], 3: 3, 10: 3 }),
};

export function importFindings(notebook: string, runId: string, specs: unknown[]): WriteCall<Source[]> {
  return { ...addSources(notebook, specs), id: 'LBwxtb', params: [null, [1], runId, notebook, specs] };
}
