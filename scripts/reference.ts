import type { Contract } from '../shared/contracts/contract.ts';
import { type Argument, argumentsOf } from '../shared/contracts/describe.ts';
import { TOOLS } from '../shared/contracts/index.ts';

export const REFERENCE_PATH = new URL('../docs/tools.md', import.meta.url);

const INTRODUCTION = `# Tools

Generated from the contracts in \`shared/contracts\` by \`npm run docs\`.

A result is one JSON text block, repeated as \`structuredContent\`: \`{ok: true, ...}\`, or \`{ok: false, error: {code, message, retryable}}\` with \`isError\`. The codes are in [errors.md](errors.md).

- A tool on the locked notebook also takes \`notebook_id\`, which must be the locked one. Its result carries \`notebook_id\` and \`notebook_title\`.
- A result with \`next_cursor\` has more: pass that value as \`cursor\`.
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

function section(name: string, contract: Contract): string {
  const rows = argumentsOf(contract)
    .filter(({ name }) => contract.scope === 'any' || name !== 'notebook_id')
    .map(argumentRow);
  const facts = [
    contract.scope === 'any' ? 'Works in any state.' : 'Works on the locked notebook.',
    contract.core && 'Part of `--tools core`.',
  ];
  const table = rows.length > 0 && ['| Argument | Type | Default | Note |', '|-|-|-|-|', ...rows].join('\n');
  return [
    `## ${name}`,
    [contract.description, ...facts].filter(Boolean).join(' '),
    table,
    `Returns: ${contract.returns}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function reference(): string {
  return `${INTRODUCTION}\n${Object.entries<Contract>(TOOLS)
    .map(([name, contract]) => section(name, contract))
    .join('\n\n')}\n`;
}
