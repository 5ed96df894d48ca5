import { Grant } from '../../../shared/allowlist.ts';
import { BridgeError, errorBody, failure, invalid } from '../../../shared/errors.ts';
import { shorten } from '../../../shared/text.ts';
import { drift } from '../../google/slots.ts';
import { AllFailed, failedItems } from '../../journal/outcome.ts';
import type { Handler, NotebookContext } from '../../pipeline/context.ts';
import { requireEntry } from '../../pipeline/grants.ts';
import { addedRow } from '../sources/added-row.ts';
import { type SourceItem, specsWrite, urlItem } from '../sources/items.ts';
import { DRIVE_TYPES, driveFileOf } from '../sources/links.ts';
import { addedSources } from '../sources/readiness.ts';
import { sortOut } from './already-present.ts';
import { runWithId } from './listing.ts';
import { type Finding, findingSpec, importFindings, type Run } from './wire.ts';

/** Undefined for a result without an address that Google could fetch. */
function itemOf({ title, url = '', type, report }: Finding, { corpus }: Run): SourceItem | undefined {
  if (report)
    return {
      intent: { type: 'text', title },
      identity: ['report', title, report],
      label: title,
      spec: findingSpec.report(title, report),
    };
  const link = URL.parse(url);
  if (!link || !/^https?:$/.test(link.protocol)) return undefined;
  if (corpus === 'web') return { ...urlItem(link), spec: findingSpec.web(url, title || url) };
  const file = driveFileOf(link);
  return (
    file && {
      intent: { type: 'drive', fileId: file.fileId },
      label: title,
      spec: findingSpec.drive(file.fileId, DRIVE_TYPES[type] ?? file.mime, title),
    }
  );
}

function indexesOf({ results, unreadResults, status }: Run, choice: string): number[] {
  const all = [...results, ...unreadResults.map((index) => ({ index, url: undefined }))];
  const chosen = all.filter(({ index, url }) => [`${index}`, url].includes(choice) || choice.toLowerCase() === 'all');
  if (chosen.length) return chosen.map(({ index }) => index);
  throw failure('no_such_result', { choice: shorten(choice, 80), count: all.length, status });
}

/** A result that cannot be imported fails alone. */
function chosenFrom(run: Run, choices: (string | number)[]) {
  const items: SourceItem[] = [];
  const unfit = [];
  for (const index of new Set(choices.flatMap((choice) => indexesOf(run, `${choice}`)))) {
    const finding = run.results.find((result) => result.index === index);
    const item = finding && itemOf(finding, run);
    if (item) {
      items.push(item);
      continue;
    }
    const { code, message } = errorBody(
      finding
        ? invalid('Google gave no usable address for this result. Find it by its title, and add it as a source.')
        : drift('a research result'),
    );
    unfit.push({
      item: finding?.title ? `result ${index}: ${shorten(finding.title, 200)}` : `result ${index}`,
      code,
      message,
    });
  }
  return { items, unfit };
}

async function imported(items: SourceItem[], run: Run, context: NotebookContext) {
  if (!items.length) return { sources: [], failed: [] };
  const notebook = context.view.locked.id;
  context.progress({ message: 'Importing' });
  return context
    .write(specsWrite(notebook, items, (specs) => importFindings(notebook, run.id, specs)))
    .then((outcome) => addedSources(outcome, true, context))
    .catch((error) =>
      error instanceof AllFailed ? { sources: [], failed: failedItems(error.failures), error } : Promise.reject(error),
    );
}

export const import_research: Handler<'import_research'> = async (
  { research_id, results, idempotency_key },
  context,
) => {
  const { view, allowlist } = context;
  const run = await runWithId(research_id, view);
  requireEntry(allowlist, view.locked, [Grant.safeParse(run.corpus).data ?? 'drive']);
  const { items, unfit } = chosenFrom(run, results);
  const { due, held, wasPresent } = await sortOut(items, run, idempotency_key, context);
  const { error, ...result } = { error: undefined, ...(await imported(due, run, context)) };
  const sources = [...result.sources, ...[...held].map(([source, item]) => addedRow(source.id, item, source))];
  const failed = [...result.failed, ...unfit];
  const [first] = failed;
  if (!sources.length && first) {
    throw BridgeError.fromBody({ ...errorBody(error ?? new BridgeError(first.code, first.message)), failed });
  }
  return {
    ...result,
    sources: sources.map((row) => ({ ...row, already_present: wasPresent.has(row.id) || undefined })),
    failed,
  };
};
