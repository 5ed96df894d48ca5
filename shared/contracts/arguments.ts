import * as z from 'zod';
import { failure } from '../errors.ts';
import type { Fields } from '../rpc.ts';
import { shorten } from '../text.ts';
import { describeIssue, Word } from '../typed-by-hand.ts';

/** The schema under any `.optional()` and `.default()`. */
export function bareType(schema: z.core.$ZodType): z.core.$ZodType {
  return schema instanceof z.ZodOptional || schema instanceof z.ZodDefault ? bareType(schema.unwrap()) : schema;
}

/** Some clients, and every command line, send lists, numbers and booleans as strings. */
function revive(value: unknown, schema: z.core.$ZodType): unknown {
  if (typeof value !== 'string') return value;
  const { type } = bareType(schema)._zod.def;
  if (type === 'enum') return Word.parse(value);
  if (type !== 'array' && type !== 'number' && type !== 'boolean') return value;
  if (type === 'array' && !value.trimStart().startsWith('[')) return [value];
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** Zod's own words serve for any other issue. */
function plainWords(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return 'is required';
  if (issue.code === 'invalid_value') return `must be one of ${issue.values.join(', ')}`;
  return undefined;
}

export function parseArguments<Input extends z.ZodObject>(name: string, input: Input, given: Fields): z.output<Input> {
  const valid = Object.keys(input.shape);
  const refuse = (problem: string) => failure('bad_arguments', { problem, tool: name, valid });
  const revived: Fields = {};
  for (const [key, value] of Object.entries(given)) {
    if (!valid.includes(key)) throw refuse(`Unknown argument "${shorten(key, 60)}"`);
    if (value !== null && value !== undefined) revived[key] = revive(value, input.shape[key]);
  }
  const parsed = input.safeParse(revived, { error: plainWords });
  if (parsed.success) return parsed.data;
  throw refuse(parsed.error.issues.slice(0, 3).map(describeIssue).join('; '));
}
