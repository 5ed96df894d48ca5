import { LRUCache } from 'lru-cache';
import { getMeter } from '../../google/meter.ts';
import type { Notebook } from '../../google/notebook-row.ts';
import type { Handler, NotebookView } from '../../pipeline/context.ts';
import { requireOwnIds } from '../../pipeline/ownership.ts';
import { sourcesChangedAt } from '../../pipeline/source-changes.ts';
import { sources } from '../sources/index.ts';
import { revisionsIn, usableSources } from '../sources/usable.ts';
import { query_notebook } from './ask.ts';

const LISTING_KEPT_MS = 30_000;

/** A source never moves to another notebook, so a recent listing shows whose it is as well as a new one would. */
const listings = new LRUCache<string, { notebook: Notebook; readAt: number }>({
  max: 20,
  ttl: LISTING_KEPT_MS,
  ttlAutopurge: true,
});

function placeOf({ locked }: NotebookView): string {
  return `${locked.account} ${locked.id}`;
}

async function newListing(view: NotebookView): Promise<Notebook> {
  const readAt = Date.now();
  const notebook = await view.notebook();
  listings.set(placeOf(view), { notebook, readAt });
  return notebook;
}

async function recentListing(view: NotebookView): Promise<Notebook> {
  const kept = listings.get(placeOf(view));
  return kept && kept.readAt > sourcesChangedAt(view.locked.id) ? kept.notebook : newListing(view);
}

export const batch_sources: Handler<'batch_sources'> = async ({ source_ids }, { view }) => {
  const notebook = await newListing(view);
  const { sourceIds, noteIds, report } = usableSources(notebook, source_ids);
  const usable = new Set([...sourceIds, ...noteIds]);
  const sources = [...notebook.sources, ...notebook.sourceNotes]
    .filter(({ id }) => usable.has(id))
    .map(({ id, title }) => ({ id, title, revision: revisionsIn(notebook, [id]).join() }));
  return { sources, ...report };
};

export const batch_quota: Handler<'batch_quota'> = async (_input, { view }) => {
  const meter = await view.google.read(getMeter);
  return { quota: meter?.windows.map(({ window, percent_left, resets_at }) => ({ window, percent_left, resets_at })) };
};

export const batch_ask: Handler<'batch_ask'> = async ({ question, only_source }, context) => {
  const notebook = await recentListing(context.view);
  const view = { ...context.view, notebook: async () => notebook };
  const source_ids = only_source ? [only_source] : undefined;
  await requireOwnIds(view, { source_ids }, sources.ids);
  return query_notebook({ question, source_ids }, { ...context, view });
};
