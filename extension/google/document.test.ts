import { expect, test } from 'vitest';
import { markdown, plainText } from './document.ts';
import { at } from './slots.ts';

const _ = null;
const paragraph = (runs: unknown[], style?: number, bullet?: unknown) => [
  0,
  1,
  [runs.map((run) => [0, 1, run]), [_, style], _, bullet],
];
const cell = (text: string) => [0, 1, [paragraph([[text]])]];

const blocks = [
  paragraph([['Title']], 4),
  paragraph([
    ['a '],
    ['bold ', [true]],
    ['x`y', [_, _, _, _, _, _, _, true]],
    [' '],
    ['link', [_, true, _, 'https://e.example/a']],
  ]),
  paragraph([['one']], 1, [_, _, 0, { 101: '1.', 102: 2, 103: 1 }]),
  paragraph([['deeper']], 1, [_, _, 1, { 101: '•', 102: 1 }]),
  [
    0,
    1,
    _,
    _,
    [
      2,
      2,
      [
        [0, 1, [cell('h'), cell('a|b')]],
        [0, 1, [cell('1'), cell('2')]],
      ],
    ],
  ],
  [0, 1, _, _, _, ['https://lh3.googleusercontent.com/signed']],
  [0, 1, _, _, _, _, ['```\ncode', 'md']],
  [_, _, _, _, _, _, _, _, ['thinking']],
];

test('every kind of block as Markdown', () => {
  expect(markdown(blocks).text.split('\n\n')).toEqual([
    '# Title',
    'a **bold** `` x`y `` [*link*](https://e.example/a)',
    '1. one\n    - deeper',
    '| h | a\\|b |\n| --- | --- |\n| 1 | 2 |',
    '[image]',
    '````md\n```\ncode\n````',
  ]);
});

test('plain text has no link targets, bullets or thinking', () => {
  expect(plainText(blocks)).toBe('Title\na bold x`y link\none\ndeeper\nh | a|b\n1 | 2\n```\ncode');
});

test('a closing object holds the later slots, and is not one itself', () => {
  const row = [0, 1, { 20: 'x', 38: [true] }];
  expect([at(row, 1), at(row, 2), at(row, 19), at(row, 37, 0)]).toEqual([1, undefined, 'x', true]);
});
