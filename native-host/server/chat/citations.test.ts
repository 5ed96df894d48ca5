import { describe, expect, test } from 'vitest';
import { readAnswer } from '../../../extension/features/chat/answer-wire.ts';
import { fc, streamOf } from '../../../tests/support/property.ts';
import { hasRecordings, recordedCalls } from '../../../tests/support/recordings.ts';
import { withCitations } from './citations.ts';

const sources = Array.from({ length: 12 }, (_, position) => ({
  index: position + 1,
  title: `T${position + 1}`,
  excerpt: position ? `e${position + 1}` : '🍵 own\n[12] $&',
}));
const inline = (answer: string) => withCitations({ answer, sources }, 'inline');

test.each([
  ['A [1].', 'A (T1 — 🍵 own [12] $&).'],
  ['A [2, 3] b [5-7]', 'A (T2 — e2; T3 — e3) b (T5 — e5; T6 — e6; T7 — e7)'],
  ['`a[1]` and ``b ` [2]`` [2][3]', '`a[1]` and ``b ` [2]`` (T2 — e2)(T3 — e3)'],
  ['```js\na[1]\n\nb[2]\n```\n[2]\n~~~\n[3]', '```js\na[1]\n\nb[2]\n```\n(T2 — e2)\n~~~\n[3]'],
  ['$x[2]$ costs $5 [2] or $6', '$x[2]$ costs $5 (T2 — e2) or $6'],
  ['a stray ` tick\n\n[2] `', 'a stray ` tick\n\n(T2 — e2) `'],
  [
    '[0] [13] [2, 99] [7-5] [1-2-3] [2](https://example.com) [2026]',
    '[0] [13] [2, 99] [7-5] [1-2-3] [2](https://example.com) [2026]',
  ],
])('inline: %j', (answer, expected) => expect(inline(answer)).toBe(expected));

test('citations go by their numbers, also with gaps between them', () => {
  const cited = {
    answer: '[2] [9-10, 4] [1] [2-4]',
    sources: sources.filter(({ index }) => [2, 4, 9, 10].includes(index)),
  };
  expect(withCitations(cited, 'inline')).toBe('(T2 — e2) (T9 — e9; T10 — e10; T4 — e4) [1] [2-4]');
});

test('a marker of many citations is quoted in part, and says so', () =>
  expect(inline('[2-12]')).toMatch(/^\(T2 — .*T11 — e11; in all \[2-12\]\)$/));

test('nothing but markers is ever changed', () =>
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom('[2]', '`', '```', '\n', '$', ' ', 'a', '[', ']', '~~~'), { size: 'large' }),
      (parts) => {
        expect(inline(parts.join('')).replaceAll('(T2 — e2)', '[2]')).toBe(parts.join(''));
      },
    ),
  ));

describe.skipIf(!hasRecordings)('recorded answers', () => {
  test('render in all four formats', async () => {
    const answers = await Promise.all(
      recordedCalls('chat').map(({ response }) => readAnswer(streamOf(response.body)).catch(() => undefined)),
    );
    const withMarkers = answers.filter((answer) => answer?.citations.length);
    expect(withMarkers.length).toBeGreaterThan(1);
    for (const { text, citations } of withMarkers as any[]) {
      const cited = {
        answer: text,
        sources: citations.map(({ excerpt }: any, position: number) => ({
          index: position + 1,
          title: `T${position + 1}`,
          excerpt,
        })),
      };
      expect([withCitations(cited, 'none'), withCitations(cited, 'json')]).toEqual([text, text]);
      const notes = withCitations(cited, 'footnotes').slice(text.length).split('\n');
      expect(notes.map((line) => line.split(' — "')[0])).toEqual([
        '',
        '',
        'Sources:',
        ...citations.map((_: any, position: number) => `[${position + 1}] T${position + 1}`),
      ]);
      const numbers = [...text.matchAll(/\[([\d, -]+)\]/g)].flatMap(([, list]: any) =>
        list.split(',').flatMap((part: string) => {
          const [from, to = from] = part.split('-').map(Number) as [number, number?];
          return Array.from({ length: to - from + 1 }, (_, step) => `T${from + step}`);
        }),
      );
      expect(withCitations(cited, 'inline').match(/(?<=\(|; )T\d+/g)).toEqual(numbers);
    }
  });
});
