import { errorBody } from '../../../shared/errors.ts';
import { pageOf } from '../../../shared/paging.ts';
import { counted, matchesWords } from '../../../shared/text.ts';
import { isoTime } from '../../google/slots.ts';
import type { Handler } from '../../pipeline/context.ts';
import { duplicatesIn } from './duplicates.ts';
import { idsUnder, namesOn } from './labels.ts';
import { listLabels } from './labels-wire.ts';
import { checkStaleness } from './wire.ts';

export const list_sources: Handler<'list_sources'> = async ({ status, label, query, cursor }, { view }) => {
  const warnings = new Set<string>();
  const doWithout = (what: string) => (error: unknown) => {
    warnings.add(`${what} could not be read: ${errorBody(error).code}.`);
    return undefined;
  };
  const reading = view.google.read(listLabels(view.locked.id));
  const [{ sources, sourceNotes }, labels = []] = await Promise.all([
    view.notebook(),
    label ? reading : reading.catch(doWithout('The labels')),
  ]);
  const labelled = label ? idsUnder(labels, label) : undefined;
  const matches = (row: { id: string; title: string; status?: string; url?: string }) =>
    (!status || status === (row.status ?? 'ready')) &&
    (!labelled || labelled.has(row.id)) &&
    (!query || matchesWords(`${row.title} ${row.url ?? ''}`, query));

  const duplicates = duplicatesIn(sources);
  const sourceRows = sources.filter(matches).map((source) => {
    const names = namesOn(labels, source.id);
    return {
      id: source.id,
      title: source.title,
      type: source.type,
      status: source.status,
      drive_status: source.driveStatus,
      url: source.url,
      words: source.words,
      added_at: isoTime(source.createdAt),
      labels: names.length ? names : undefined,
      duplicate_of: duplicates.get(source.id),
      // Holds its room in the page. It costs a call a source, so only the rows that are shown are checked.
      is_stale: source.driveId && source.isUsable ? (false as boolean) : undefined,
    };
  });
  const noteRows = sourceNotes.map(({ id, title }) => ({ id, title })).filter(matches);
  const { items, next_cursor } = pageOf([...sourceRows, ...noteRows], cursor, (row) => row.id);
  const shown = new Set(items);
  const checked = sourceRows
    .filter((row) => shown.has(row))
    .map(async (row) => {
      if (row.is_stale === undefined) return row;
      const checking = view.google.read(checkStaleness(view.locked.id, row.id));
      return { ...row, is_stale: await checking.catch(doWithout('The freshness of a Drive file')) };
    });
  const notes = noteRows.filter((row) => shown.has(row));
  const findsNothing = (status || label || query) && !sourceRows.length && !noteRows.length;
  return {
    sources: await Promise.all(checked),
    source_notes: notes.length ? notes : undefined,
    message: findsNothing ? `Nothing matches. The notebook has ${counted(sources.length, 'source')}.` : undefined,
    warning: [...warnings].join(' ') || undefined,
    total: sourceRows.length,
    next_cursor,
  };
};
