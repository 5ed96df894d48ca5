import { Grant } from '../../../shared/allowlist.ts';
import { poll } from '../../../shared/async.ts';
import { BridgeError, errorBody, failure, hasCode, invalid } from '../../../shared/errors.ts';
import { pageOf, pageOfText } from '../../../shared/paging.ts';
import { shorten } from '../../../shared/text.ts';
import { drift, isoTime } from '../../google/slots.ts';
import { LISTING_LAG_MS } from '../../journal/adoption.ts';
import { notInNotebook } from '../../journal/not-in-notebook.ts';
import type { Handler, NotebookContext } from '../../pipeline/context.ts';
import { requireEntry } from '../../pipeline/grants.ts';
import { type SourceItem, specsWrite, urlItem } from '../sources/items.ts';
import { DRIVE_TYPES, driveFileOf } from '../sources/links.ts';
import { addedSources } from '../sources/readiness.ts';
import { researchCreation } from './kinds.ts';
import { runsIn } from './listing.ts';
import { type Finding, findingSpec, importFindings, listRuns, type Run, startRun } from './wire.ts';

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
    ...paging,
    more: more.length ? `Call get_research ${more.join(', or ')}.` : undefined,
  };
}

async function runWithId(id: string, { view }: NotebookContext): Promise<Run> {
  const run = (await runsIn(view)).find((run) => run.id === id);
  if (!run) throw notInNotebook('research run', id, 'get_research');
  return run;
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
  let known: Run[] | undefined = listing.things;
  let seenAt = Date.now();
  const look = async () => {
    const runs: Run[] =
      known ??
      (await view.google
        .read(listRuns(view.locked.id))
        .catch((error) => (hasCode(error, 'UPSTREAM_UNAVAILABLE') ? [] : Promise.reject(error))));
    known = undefined;
    const run = runs.find((run) => run.id === id);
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
  const run = await runWithId(research_id, context);
  // Such results name documents outside the notebook.
  if (run.corpus !== 'web') requireEntry(context.allowlist, context.view.locked, ['drive']);
  if (!report) return described(run, cursor);
  const found = run.results.find(({ report }) => report);
  if (!found?.report)
    throw new BridgeError(
      'NOT_FOUND',
      `That run is ${run.status} and has no report. Only a finished deep run has one.`,
    );
  return { research_id, title: found.title, ...pageOfText(context.scrubber.text(found.report), cursor) };
};

function itemOf({ title, url = '', type, report }: Finding, { corpus }: Run): SourceItem {
  if (report)
    return {
      intent: { type: 'text', title },
      identity: ['report', title, report],
      label: title,
      spec: findingSpec.report(title, report),
    };
  const link = URL.parse(url);
  if (link && corpus === 'web') return { ...urlItem(link), spec: findingSpec.web(url, title) };
  const file = link && driveFileOf(link);
  if (!file) throw drift('the address of a research result');
  return {
    intent: { type: 'drive', fileId: file.fileId },
    label: title,
    spec: findingSpec.drive(file.fileId, DRIVE_TYPES[type] ?? file.mime, title),
  };
}

function chosenFrom({ results, status }: Run, choice: string): Finding[] {
  const chosen = results.filter(
    ({ index, url }) => [`${index}`, url].includes(choice) || choice.toLowerCase() === 'all',
  );
  if (chosen.length) return chosen;
  throw failure('no_such_result', { choice: shorten(choice, 80), count: results.length, status });
}

export const import_research: Handler<'import_research'> = async ({ research_id, results }, context) => {
  const { view, allowlist } = context;
  const run = await runWithId(research_id, context);
  requireEntry(allowlist, view.locked, [Grant.safeParse(run.corpus).data ?? 'drive']);
  const findings = new Set(results.flatMap((choice) => chosenFrom(run, `${choice}`)));
  const items = [...findings].map((finding) => itemOf(finding, run));
  context.progress({ message: 'Importing' });
  return addedSources(
    await context.write(specsWrite(view.locked.id, items, (specs) => importFindings(view.locked.id, run.id, specs))),
    true,
    context,
  );
};
