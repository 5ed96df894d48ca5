import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { REFERENCE_PATH, reference } from './reference.ts';

test('docs/tools.md is current (npm run docs rewrites it)', () => {
  expect(readFileSync(REFERENCE_PATH, 'utf8')).toBe(reference());
});
