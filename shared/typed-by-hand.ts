import * as z from 'zod';

export const Word = z.string().trim().toLowerCase();

/** Reads an object's keys in any case and with stray spaces. A null value counts as absent. */
export function withLooseKeys<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess((value, context) => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    const entries = Object.entries(value).map(([key, item]) => [Word.parse(key), item] as const);
    if (new Set(entries.map(([key]) => key)).size < entries.length) context.addIssue('a key is given twice; keep one');
    return Object.fromEntries(entries.filter(([, item]) => item !== null));
  }, schema);
}

export function describeIssue(issue: z.core.$ZodIssue | undefined): string {
  const place = z.core.toDotPath(issue?.path ?? []);
  return `${place && `${place}: `}${issue?.message}`;
}

/** A key as the person spelled it, and its value. */
export function typedKey(holder: unknown, wanted: string): [string, unknown] {
  return Object.entries(Object(holder)).find(([key]) => Word.parse(key) === wanted) ?? [wanted, undefined];
}
