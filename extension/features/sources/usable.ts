import { failure, invalid } from '../../../shared/errors.ts';
import { shorten } from '../../../shared/text.ts';
import type { Notebook } from '../../google/notebook-row.ts';

const LEFT_OUT_NAMED = 20;

/** What a question or a Studio request draws on. It fails before any quota is spent when that is nothing. */
export function usableSources({ sources, sourceNotes }: Notebook, chosen: string[] | undefined) {
  const wanted = chosen && new Set(chosen);
  const isWanted = ({ id }: { id: string }) => !wanted || wanted.has(id);
  const considered = sources.filter(isWanted);
  const sourceIds = considered.filter(({ isUsable }) => isUsable).map(({ id }) => id);
  const noteIds = sourceNotes.filter(isWanted).map(({ id }) => id);
  const notReady = considered.filter(({ isUsable }) => !isUsable);
  if (!sourceIds.length && !noteIds.length) {
    if (!notReady.length) throw invalid('The notebook is empty: it has no sources. Add one first. No quota was spent.');
    const statuses = [...new Set(notReady.map(({ status }) => status))];
    throw failure('no_source_ready', { count: notReady.length, statuses });
  }
  const named = notReady
    .slice(0, LEFT_OUT_NAMED)
    .map(({ id, title, status }) => ({ source_id: id, title: shorten(title, 200), status }));
  const more = notReady.length - named.length;
  return {
    sourceIds,
    noteIds,
    report: {
      left_out: named.length ? named : undefined,
      left_out_more: more ? `${more} more; see list_sources` : undefined,
    },
  };
}

/** Each of these sources with its revision. While all of them are still listed, what was drawn from them is current. */
export function revisionsIn({ sources, sourceNotes }: Notebook, ids?: string[]): string[] {
  const wanted = ids && new Set(ids);
  return [...sources, ...sourceNotes.map(({ id, editedAt }) => ({ id, revision: editedAt }))]
    .filter(({ id }) => wanted?.has(id) ?? true)
    .map(({ id, revision }) => `${id} ${revision}`);
}
