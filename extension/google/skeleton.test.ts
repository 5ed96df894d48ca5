import { expect, test } from 'vitest';
import { fc } from '../../tests/support/property.ts';
import { skeletonOf } from './skeleton.ts';

test('it keeps nesting, types and small numbers', () =>
  expect(skeletonOf([['id'], null, [1_790_000_000, 2], true, { 18: [], 'me@example.com': 1 }])).toBe(
    '[[text],_,[number,2],true,{18:[],key:1}]',
  ));

test('it holds nothing but its own words, whatever the reply', () =>
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      expect(skeletonOf(value).replace(/text|number|true|false|key|\d{1,3}:|\b[1-6]?\d\b/g, '')).toMatch(
        /^[[\]{},:_…]*$/,
      );
    }),
  ));
