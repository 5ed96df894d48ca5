import * as z from 'zod';
import { failure } from '../errors.ts';
import type { Fields } from '../rpc.ts';
import { shorten } from '../text.ts';
import { describeIssue, Word } from '../typed-by-hand.ts';
import { ids } from './fields.ts';

/** What clients add to every call, by the argument that gives the client away: n8n, and Gemini CLI. */
const CLIENTS_OWN = new Map([
  ['toolCallId', ['toolCallId', 'tool', 'action', 'chatInput', 'sessionId']],
  ['wait_for_previous', ['wait_for_previous']],
]);

/** The schema under any `.optional()` and `.default()`. */
export function bareType(schema: z.core.$ZodType): z.core.$ZodType {
  return schema instanceof z.ZodOptional || schema instanceof z.ZodDefault ? bareType(schema.unwrap()) : schema;
}

/** Ids and numbers hold no commas. Anything else may, such as a URL. */
function listIn(value: string, schema: z.core.$ZodType): string[] {
  const isSeparable = bareType(schema) === ids || /^\d+(, ?\d+)+$/.test(value);
  return isSeparable ? value.split(/[\s,]+/).filter(Boolean) : [value];
}

/** Some clients, and every command line, send lists, numbers and booleans as strings. */
function revive(value: unknown, schema: z.core.$ZodType): unknown {
  if (Array.isArray(value) && bareType(schema) === ids)
    return value.flatMap((item) => (typeof item === 'string' && item.trim() ? listIn(item, schema) : [item]));
  if (typeof value !== 'string') return value;
  const { type } = bareType(schema)._zod.def;
  if (type === 'enum') return Word.parse(value);
  if (type !== 'array' && type !== 'number' && type !== 'boolean') return value;
  // A blank is a filler, and only `[]` empties a list.
  if (!value.trim() && bareType(schema) !== ids) return value;
  if (type === 'array' && !value.trimStart().startsWith('[')) return listIn(value, schema);
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** Models fill an argument that they do not use with nothing. No ids is not all ids, so that is refused. */
function isFiller(value: unknown, schema: z.core.$ZodType): boolean {
  const isEmpty = typeof value === 'string' ? !value.trim() : Array.isArray(value) && !value.length;
  const accepts = (candidate: unknown) => z.safeParse(schema, candidate).success;
  return isEmpty && bareType(schema) !== ids && accepts(undefined) && !accepts(value);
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
  const passedOver = Object.keys(given).flatMap((key) => CLIENTS_OWN.get(key) ?? []);
  for (const [key, sent] of Object.entries(given)) {
    if (!valid.includes(key)) {
      if (passedOver.includes(key)) continue;
      throw refuse(`Unknown argument "${shorten(key, 60)}"`);
    }
    const value = revive(sent, input.shape[key]);
    if (value !== null && value !== undefined && !isFiller(value, input.shape[key])) revived[key] = value;
  }
  const parsed = input.safeParse(revived, { error: plainWords });
  if (parsed.success) return parsed.data;
  throw refuse(parsed.error.issues.slice(0, 3).map(describeIssue).join('; '));
}
