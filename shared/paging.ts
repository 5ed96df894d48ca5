import { invalid } from './errors.ts';
import { LIMITS } from './limits.ts';
import { head } from './text.ts';

const encoder = new TextEncoder();

export function badCursor() {
  return invalid('That cursor does not fit this listing, which may have changed. Call again without cursor.');
}

/** As many items as fit a page. The cursor names the next item, so changes before it skip and repeat nothing. */
export function pageOf<Item>(items: Item[], cursor: string | undefined, idOf: (item: Item) => string) {
  const start = cursor === undefined ? 0 : items.findIndex((item) => idOf(item) === cursor);
  if (start < 0) throw badCursor();
  let end = start;
  for (let bytes = 0; end < items.length; end++) {
    bytes += encoder.encode(JSON.stringify(items[end])).length;
    if (bytes > LIMITS.pageBytes && end > start) break;
  }
  const next = items[end];
  return {
    items: items.slice(start, end),
    total: items.length,
    next_cursor: next === undefined ? undefined : idOf(next),
  };
}

/** A stretch of text, ended at a line where one is near. The cursor holds the length, to notice a changed text. */
export function pageOfText(text: string, cursor: string | undefined, maxChars?: number) {
  const [, offset, length] = /^(\d+)\/(\d+)$/.exec(cursor ?? textCursor(text, 0)) ?? [];
  const start = Number(offset);
  if (Number(length) !== text.length || start > text.length) throw badCursor();
  const rest = text.slice(start);
  const fits = maxChars ?? encoder.encodeInto(head(rest, LIMITS.pageBytes), new Uint8Array(LIMITS.pageBytes)).read;
  if (rest.length <= fits) return { text: rest, total_chars: text.length };
  const stretch = head(rest, fits);
  const lineEnd = stretch.lastIndexOf('\n') + 1;
  const page = lineEnd > fits * 0.8 ? stretch.slice(0, lineEnd) : stretch;
  return { text: page, total_chars: text.length, next_cursor: textCursor(text, start + page.length) };
}

export function textCursor(text: string, offset: number): string {
  return `${offset}/${text.length}`;
}
