import * as z from 'zod';
import { ErrorBody } from '../errors.ts';

// Parts that several results have. They are functions for the reason that a contract's `output` is.

export const nothing = () => ({});
export const maybeText = () => z.string().optional();
export const maybeNumber = () => z.number().optional();
export const maybeFlag = () => z.boolean().optional();
export const texts = () => z.array(z.string());

export function rows<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.array(z.object(shape));
}

export const paged = () => ({ total: z.number(), next_cursor: maybeText() });
export const textPage = () => ({ text: z.string(), total_chars: z.number(), next_cursor: maybeText() });

/** What every write adds to its result. docs/writes.md explains these. */
export const written = () => ({
  replayed: maybeFlag(),
  confirmed_at: maybeText(),
  possible_duplicates: texts().optional(),
  unverified: texts().optional(),
});

export const failedItems = () =>
  z.array(z.looseObject({ item: z.string(), code: ErrorBody.shape.code, message: z.string() }));

export const leftOut = () => ({
  left_out: rows({ source_id: z.string(), title: z.string(), status: z.string() })
    .optional()
    .describe('Sources that were not ready'),
  left_out_more: maybeText(),
});
