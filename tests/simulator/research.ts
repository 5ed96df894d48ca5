import { randomUUID } from 'node:crypto';
import { type Caller, type CallHandler, notebookFor } from './calls.ts';
import { CTX, demand, filledText, listOf, oneOf, uuid } from './forms.ts';
import { addSpecs } from './source-writes.ts';
import { made, type Run } from './state.ts';
import { row, Status, time } from './wire.ts';

const _ = null;
const SPEC = oneOf(
  [_, _, [filledText, filledText], _, _, _, _, _, _, _, 2],
  [[filledText, filledText, 1, filledText], _, _, _, _, _, _, _, _, _, 2],
  [_, [filledText, filledText], _, 3, _, _, _, _, _, _, 3],
);

/** Results that a test puts in place of a run's usual ones. */
export const plantedResults = new WeakMap<Run, any>();

export function resultsOf(run: Run): unknown[][] {
  if (plantedResults.has(run)) return plantedResults.get(run);
  const { query, corpus, mode } = run;
  const slug = encodeURIComponent(query);
  if (corpus === 2) return [['https://drive.google.com/open?id=0123456789abcdef', 'Plan', 'A document', 2]];
  const pages = [1, 2, 3].map((number) => [
    `https://example.com/${slug}/${number}`,
    `Page ${number}`,
    `About ${query}`,
    1,
  ]);
  return mode === 5
    ? [[_, `Report on ${query}`, _, 5, _, _, [`# Report\n\n${'A **finding**.\n'.repeat(1000)}`, 3]], ...pages]
    : pages;
}

function start(caller: Caller, notebookId: string, [query, corpus]: [string, number], mode: number): string {
  const notebook = notebookFor(caller, notebookId);
  const run = { ...made(caller.account.email), query, corpus, mode, status: 1 };
  notebook.runs.push(run);
  if (!notebook.holdsWork) caller.state.later(() => Object.assign(run, { status: 2 }));
  return run.id;
}

export const RESEARCH: Record<string, CallHandler> = {
  Ljjv0c(params, caller) {
    demand(params, [[filledText, oneOf(1, 2)], _, 1, uuid]);
    return [start(caller, params[3], params[0], 1)];
  },
  QA9ei(params, caller) {
    demand(params, [_, [1], [filledText, 1], 5, uuid]);
    return [randomUUID(), start(caller, params[4], params[2], 5)];
  },
  e3bVqc(params, caller) {
    demand(params, [CTX, _, uuid]);
    const rows = notebookFor(caller, params[2]).runs.map((run) => {
      const found = run.status === 2 ? row({ 0: resultsOf(run), 1: run.mode === 1 ? 'A summary' : _ }) : _;
      return [
        run.id,
        [params[2], [run.query, run.corpus], run.mode, found, run.status],
        time(run.createdAt),
        time(run.createdAt),
      ];
    });
    return rows.length ? [rows] : [];
  },
  LBwxtb(params, caller) {
    demand(params, [_, [1], uuid, uuid, listOf(SPEC)]);
    const notebook = notebookFor(caller, params[3]);
    if (!notebook.runs.some(({ id }) => id === params[2])) throw new Status(5);
    return addSpecs(caller, notebook, params[4], 2);
  },
};
