import { parseArgs } from 'node:util';
import { invalid, messageOf } from '../../shared/errors.ts';

export interface Flag {
  help: string;
  /** The placeholder of its value. A flag without one is a switch. */
  value?: string;
  multiple?: boolean;
}
export type Flags = Record<string, Flag>;

export type Values<Table extends Flags> = {
  [Name in keyof Table]?: Table[Name] extends { multiple: true }
    ? string[]
    : Table[Name] extends { value: string }
      ? string
      : boolean;
};

/** Thrown in place of a result when --help is given. */
export class HelpWanted {
  constructor(readonly text: string) {}
}

const WIDEST_COLUMN = 36;

export function columns(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => (left.length > WIDEST_COLUMN ? 0 : left.length)));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`.trimEnd()).join('\n');
}

export function parseCommand<Table extends Flags>(args: string[], usage: string, flags: Table, mostWords = 0) {
  const options = Object.fromEntries(
    Object.entries(flags).map(([name, { value, multiple = false }]) => [
      name,
      { type: value ? ('string' as const) : ('boolean' as const), multiple },
    ]),
  );
  const valid = Object.keys(flags).map((name) => `--${name}`);
  let parsed: { values: Record<string, unknown>; positionals: string[] };
  try {
    parsed = parseArgs({
      args,
      options: { ...options, help: { type: 'boolean', short: 'h' } },
      allowPositionals: true,
    });
  } catch (error) {
    const [cause] = messageOf(error).split(/\.\s/);
    const advice = cause?.includes('ambiguous')
      ? 'Write a value that starts with a dash as --flag=VALUE.'
      : `The flags are: ${valid.join(', ')}.`;
    throw invalid(`${cause}. ${advice} See --help.`);
  }
  if (parsed.values.help) {
    const rows = Object.entries(flags).map(([name, { value, help }]): [string, string] => [
      `--${name} ${value ?? ''}`,
      help,
    ]);
    throw new HelpWanted(`${usage}\n\nFlags:\n${columns(rows)}`);
  }
  if (parsed.positionals.length > mostWords)
    throw invalid(
      `Unexpected "${parsed.positionals[mostWords]}". ${mostWords ? '' : 'A command goes before the flags. '}See --help.`,
    );
  return { values: parsed.values as Values<Table>, words: parsed.positionals };
}

export function numberFlag(name: string, text: string | undefined, fallback: number, most: number): number {
  const value = text?.trim() ? Number(text) : fallback;
  if (text?.trim() && !(value >= 0 && value <= most))
    throw invalid(`${name} must be a number from 0 to ${most}, not "${text}".`);
  return value;
}

/** The first word is the default. */
export function wordFlag(name: string, text: string | undefined, words: string[]): string | undefined {
  const word = text?.trim().toLowerCase() || words[0];
  if (!words.includes(word ?? '')) throw invalid(`${name} must be ${words.join(' or ')}, not "${text}".`);
  return word;
}
