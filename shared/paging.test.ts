import { expect, test } from 'vitest';
import { fc } from '../tests/support/property.ts';
import { pageOf, pageOfText } from './paging.ts';

test('the pages of a text are small, split no character and add up to it', () =>
  fc.assert(
    fc.property(
      fc.string({ unit: 'grapheme' }),
      fc.nat(2000),
      fc.option(fc.integer({ min: 100, max: 999 }), { nil: undefined }),
      (unit, times, size) => {
        const text = unit.repeat(times);
        const pages = [pageOfText(text, undefined, size)];
        while (pages.at(-1)!.next_cursor) pages.push(pageOfText(text, pages.at(-1)!.next_cursor, size));
        expect(pages.map((page) => page.text).join('')).toBe(text);
        expect(pages.every((page) => page.text.isWellFormed() && Buffer.byteLength(page.text) <= 7000)).toBe(true);
      },
    ),
  ));

test('a list that changes between pages skips nothing', () => {
  const items = Array.from({ length: 30 }, (_, index) => `${index}`.padEnd(500));
  const first = pageOf(items, undefined, (item) => item);
  const second = pageOf(items.slice(3), first.next_cursor, (item) => item);
  expect(second.items[0]).toBe(items[first.items.length]);
});

test('a cursor of another text is refused', () => {
  expect(() => pageOfText('short', '3/900')).toThrow('without cursor');
});
