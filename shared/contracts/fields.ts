import * as z from 'zod';

const EMPTY = 'must not be empty';

/** Kept as typed, but not blank. */
export function text(maxLength: number) {
  return z.string().max(maxLength).regex(/\S/, EMPTY);
}

export function line(maxLength: number) {
  return z.string().trim().min(1, EMPTY).max(maxLength);
}

export const id = line(100).toLowerCase();
export const ids = z
  .array(id)
  .min(1, `${EMPTY}: name at least one id, or leave an optional list out to mean all`)
  .max(2000)
  .overwrite((list) => [...new Set(list)]);
export const key = line(200);
export const idempotencyKey = key.describe('Unique; reuse it to retry');
export const title = line(500);
export const path = line(4096);
export const cursor = line(500).optional();
export const sourceIds = ids.optional().describe('Default: all');

export const pageSize = z.int().min(100).max(1_000_000).optional().describe('Page size; default 7 KB');
