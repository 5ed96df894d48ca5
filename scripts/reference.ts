import * as z from 'zod';
import { bareType } from '../shared/contracts/arguments.ts';
import type { Contract } from '../shared/contracts/contract.ts';
import { type Argument, argumentsOf } from '../shared/contracts/describe.ts';
import { TOOLS } from '../shared/contracts/index.ts';
import { written } from '../shared/contracts/results.ts';

export const REFERENCE_PATH = new URL('../docs/tools.md', import.meta.url);

const INTRODUCTION = `# Tools

Generated from the contracts in \`shared/contracts\` by \`npm run docs\`.

A result is one JSON text block, repeated as \`structuredContent\`: \`{ok: true, ...}\`, or \`{ok: false, error: {code, message, retryable}}\` with \`isError\`. The codes are in [errors.md](errors.md).

- A tool on the locked notebook also takes \`notebook_id\`, which must be the locked one. Its result carries \`notebook_id\` and \`notebook_title\`.
- A field with \`?\` can be absent. A write can also give ${Object.keys(written())
  .map((name) => `\`${name}\``)
  .join(', ')}, and a result that lay waiting \`kept_at\`: see [writes.md](writes.md).
- A result with \`next_cursor\` has more: pass that value as \`cursor\`.
- \`unread[{what, count, items}]\` names what was not understood in Google's reply, by id or place. The rest of the result stands. A write refuses instead.
- \`redacted\` counts the credentials that were replaced with \`[REDACTED]\`.
- \`null\` counts as an absent argument. Lists, numbers and booleans may come as JSON strings. An unknown argument is refused.
`;

function argumentRow(argument: Argument): string {
  const type =
    argument.enum?.map((word) => `\`${word}\``).join(', ') ??
    (argument.type === 'array' ? 'list of strings' : argument.type);
  const need = argument.required ? 'required' : argument.default === undefined ? '' : `\`${argument.default}\``;
  return `| \`${argument.name}\` | ${type} | ${need} | ${argument.description ?? ''} |`;
}

function fieldsOf(schema: z.core.$ZodType): string {
  const bare = bareType(schema);
  if (bare instanceof z.ZodArray) return `[${fieldsOf(bare.element)}]`;
  if (!(bare instanceof z.ZodObject)) return '';
  return `{${Object.entries<z.ZodType>(bare.shape).map(fieldOf).join(', ')}}`;
}

function fieldOf([name, schema]: [string, z.ZodType]): string {
  return `${name}${schema instanceof z.ZodOptional ? '?' : ''}${fieldsOf(schema)}`;
}

function returns({ output }: Contract): string {
  const fields = Object.entries<z.ZodType>(output().shape).filter(([name]) => !(name in written()));
  const notes = fields.flatMap(([name, { description }]) => (description ? `\n- \`${name}\`: ${description}.` : []));
  return `Returns: ${fields.map((field) => `\`${fieldOf(field)}\``).join(', ')}.${notes.length ? '\n' : ''}${notes.join('')}`;
}

function section(name: string, contract: Contract): string {
  const rows = argumentsOf(contract)
    .filter(({ name }) => contract.scope === 'any' || name !== 'notebook_id')
    .map(argumentRow);
  const facts = [
    contract.scope === 'any' ? 'Works in any state.' : 'Works on the locked notebook.',
    contract.core && 'Part of `--tools core`.',
  ];
  const table = rows.length > 0 && ['| Argument | Type | Default | Note |', '|-|-|-|-|', ...rows].join('\n');
  return [`## ${name}`, [contract.description, ...facts].filter(Boolean).join(' '), table, returns(contract)]
    .filter(Boolean)
    .join('\n\n');
}

export function reference(): string {
  return `${INTRODUCTION}\n${Object.entries<Contract>(TOOLS)
    .map(([name, contract]) => section(name, contract))
    .join('\n\n')}\n`;
}
