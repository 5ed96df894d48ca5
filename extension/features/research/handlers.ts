import { poll } from '../../../shared/async.ts';
import { BridgeError, errorBody, failure, hasCode, invalid } from '../../../shared/errors.ts';
import { pageOf, pageOfText } from '../../../shared/paging.ts';
import { isoTime } from '../../google/slots.ts';
import { LISTING_LAG_MS } from '../../journal/adoption.ts';
import type { Handler } from '../../pipeline/context.ts';
import { requireEntry } from '../../pipeline/grants.ts';
import { researchCreation } from './kinds.ts';
import { runsIn, runWithId } from './listing.ts';
import { getRun, type Run, startRun } from './wire.ts';

const LONGEST_RUN_MS = 3_600_000;

function outline({ id, query, mode, corpus, status, createdAt }: Run) {
  return { research_id: id, query, mode, corpus, status, created_at: isoTime(createdAt) };
}

function described(run: Run, cursor?: string) {
  const { items, ...paging } = pageOf(
    run.results.map(({ report, ...result }) => result),
    cursor,
    ({ index }) => `${index}`,
  );
  const more = [
    paging.next_cursor && 'with that cursor for more results',
    run.results.some(({ report }) => report) && 'with report: true for the report',
  ].filter(Boolean);
  return {
    ...outline(run),
    summary: run.summary,
    results: items,
    unread_results: run.unreadResults.length ? run.unreadResults : undefined,
    ...paging,
    more: more.length ? `Call get_research ${more.join(', or ')}.` : undefined,
  };
}

export const start_research: Handler<'start_research'> = async (
  { query, mode, corpus, wait_until_ready },
  { view, write, progress, signal },
) => {
  if (mode === 'deep' && corpus === 'drive')
    throw invalid('Deep research covers only the web. For Drive, use mode "fast".');
  const inquiry = { query, mode, corpus };
  const { writes, listing, report } = await write({
    kind: researchCreation,
    items: [{ intent: inquiry, label: query }],
    send: async (sender) => [await sender.send(startRun(view.locked.id, inquiry))],
  });
  const id = writes[0]?.objectId ?? '';
  let known = listing.things.find((run) => run.id === id);
  let seenAt = Date.now();
  const look = async () => {
    const run =
      known ??
      (await view.google
        .read(getRun(view.locked.id, id))
        .catch((error) => (hasCode(error, 'UPSTREAM_UNAVAILABLE') ? undefined : Promise.reject(error))));
    known = undefined;
    if (run && run.status !== 'running') return described(run);
    if (run) seenAt = Date.now();
    if (Date.now() - seenAt > LISTING_LAG_MS) throw failure('research_unlisted', { id });
    progress({ message: 'Google is researching' });
    return undefined;
  };
  const result = await poll(look, {
    forMs: wait_until_ready ? LONGEST_RUN_MS : 0,
    maxPauseMs: mode === 'deep' ? 10_000 : 2000,
    signal,
  })
    // The run has started, so a fault in watching it is no error.
    .catch((error) => ({ status: 'unknown', problem: errorBody(error) }));
  return { research_id: id, status: 'running', ...result, ...report };
};

export const get_research: Handler<'get_research'> = async ({ research_id, report, cursor }, context) => {
  if (!research_id) {
    if (report) throw invalid('Give the research_id whose report you want.');
    const { items, ...paging } = pageOf((await runsIn(context.view)).map(outline), cursor, (run) => run.research_id);
    return { runs: items, ...paging };
  }
  const run = await runWithId(research_id, context.view);
  // Such results name documents outside the notebook.
  if (run.corpus !== 'web') requireEntry(context.allowlist, context.view.locked, ['drive']);
  for (const index of run.unreadResults) context.view.unread?.note('research result', `number ${index}`);
  if (!report) return described(run, cursor);
  const found = run.results.find(({ report }) => report);
  if (!found?.report)
    throw new BridgeError(
      'NOT_FOUND',
      `That run is ${run.status} and has no report. Only a finished deep run has one.`,
    );
  return { research_id, title: found.title, ...pageOfText(context.scrubber.text(found.report), cursor) };
};
