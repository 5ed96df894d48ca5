import { LRUCache } from 'lru-cache';
import { failure, invalid } from '../../../shared/errors.ts';
import { pageOf, pageOfText, textCursor } from '../../../shared/paging.ts';
import { Scrubber } from '../../../shared/scrubber.ts';
import { type Markdown, markdown } from '../../google/document.ts';
import type { Source } from '../../google/source-row.ts';
import { Unread } from '../../google/unread.ts';
import type { Handler, NotebookView } from '../../pipeline/context.ts';
import { handOut } from '../notes/handlers.ts';
import { notesIn } from '../notes/listing.ts';
import { searchPassages } from './passages-wire.ts';
import { traceOf } from './trace.ts';
import { getGuide, getSourceBlocks } from './wire.ts';

const DOCUMENTS_KEPT = 4;
/** Paging would otherwise fetch the whole source for each page. The key holds the revision that Google lists now. */
const documents = new LRUCache<string, Markdown & { redacted: number; unread: Unread }>({ max: DOCUMENTS_KEPT });

async function documentOf(view: NotebookView, source: Source) {
  const key = `${view.locked.account} ${source.id} ${source.revision}`;
  const known = documents.get(key);
  if (known) return known;
  const scrubber = new Scrubber();
  const blocks = await view.google.read(getSourceBlocks(view.locked.id, source.id));
  const unread = new Unread();
  const document = { ...markdown(blocks, 0, (text) => scrubber.text(text), unread), redacted: scrubber.count, unread };
  if (source.revision) documents.set(key, document);
  return document;
}

/** A citation's cursor, which holds Google's offset of the passage. */
export function passageCursor(start: number): string {
  return `@${start}`;
}

function offsetIn(cursor: string | undefined): number | undefined {
  return cursor?.match(/^@\d+$/) ? Number(cursor.slice(1)) : undefined;
}

function toTextCursor({ text, starts }: Markdown, cursor: string | undefined): string | undefined {
  const offset = offsetIn(cursor);
  if (offset === undefined) return cursor;
  return textCursor(text, starts.findLast((start) => start.google <= offset)?.text ?? 0);
}

export const read_source: Handler<'read_source'> = async ({ source_id, guide, cursor, max_chars }, context) => {
  const { view, scrubber } = context;
  const source = (await view.notebook()).sources.find(({ id }) => id === source_id);
  if (!source) {
    if (guide) throw invalid('That is a note, and Google makes no guide to a note. Read its text instead.');
    const note = (await notesIn(view)).find(({ id }) => id === source_id);
    const document = { text: scrubber.text(note?.content ?? ''), starts: [] };
    const page = pageOfText(document.text, toTextCursor(document, cursor), max_chars);
    const version = note && page.text === document.text ? await handOut(note.id, note, context) : undefined;
    return { source_id, title: note?.title, version, ...page };
  }
  if (source.status !== 'ready' && source.status !== 'unknown') {
    throw failure('source_not_ready', { status: source.status });
  }
  if (guide) {
    const { summary, keywords } = await view.google.read(getGuide(view.locked.id, source.id));
    return { source_id, title: source.title, keywords, ...pageOfText(scrubber.text(summary), cursor, max_chars) };
  }
  const document = await documentOf(view, source);
  scrubber.count += document.redacted;
  view.unread?.add(document.unread);
  return { source_id, title: source.title, ...pageOfText(document.text, toTextCursor(document, cursor), max_chars) };
};

export const search_sources: Handler<'search_sources'> = async ({ query, source_ids, cursor }, { view }) => {
  const [{ sources, sourceNotes }, found] = await Promise.all([
    view.notebook(),
    view.google.read(searchPassages(view.locked.id, query)),
  ]);
  const titles = new Map(
    [...sources, ...sourceNotes]
      .filter(({ id }) => source_ids?.includes(id) ?? true)
      .map(({ id, title }) => [id, title]),
  );
  const passages = found
    .filter(({ sourceId }) => titles.has(sourceId))
    .map(({ sourceId, text, start }) => ({
      source_id: sourceId,
      title: titles.get(sourceId),
      text,
      cursor: passageCursor(start),
    }));
  const { items, ...paging } = pageOf(
    passages,
    cursor,
    (passage) => `${passage.source_id}${passage.cursor}+${passage.text.length}`,
  );
  const traced = items.map((item) => ({
    ...item,
    ...traceOf(sources, item.source_id, item.text, offsetIn(item.cursor) ?? 0),
  }));
  return { passages: traced, ...paging };
};
