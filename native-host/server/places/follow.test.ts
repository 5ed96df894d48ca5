import { expect, test } from 'vitest';
import { follow } from './follow.ts';

const [A, B, C] = ['a', 'b', 'c'].map((letter) => letter.repeat(20));
const then = `${A}TWIN${B}TWIN${C}`;
const [first, second] = [20, 44];

test.each([
  ['text is put above', `new${then}`, second, second + 3],
  ['a third twin is put above', `TWIN${then}`, first, first + 4],
  ['the other twin goes', `${A}${B}TWIN${C}`, second, second - 4],
  ['it goes, and its twin stays', `${A}${B}TWIN${C}`, first, undefined],
  ['it goes, and its twin moves up to its place', `${A}TWIN${C}`, first, undefined],
  ['both go', `${A}${B}${C}`, first, undefined],
])('one of two twins, when %s', (_, now, from, expected) =>
  expect(follow(then, now, { from, to: from + 4 })?.from).toBe(expected),
);
