import { randomUUID } from 'node:crypto';
import type { Contract } from '../../shared/contracts/contract.ts';
import { type Argument, argumentsOf } from '../../shared/contracts/describe.ts';
import { isKeyOf, TOOLS } from '../../shared/contracts/index.ts';
import { invalid } from '../../shared/errors.ts';
import { PRODUCT } from '../../shared/product.ts';
import { columns, type Flag, HelpWanted, parseCommand } from './command.ts';
import { printJson } from './terminal.ts';
import { TERMINAL_FLAGS, TerminalSession } from './terminal-session.ts';

function dashed(name: string): string {
  return name.replaceAll('_', '-');
}

function flagOf({ name, type, required, description, ...argument }: Argument, contractScope: Contract['scope']): Flag {
  const need =
    name === 'notebook_id' && contractScope === 'notebook'
      ? 'The same as --notebook'
      : name === 'idempotency_key'
        ? 'Default: a new one'
        : required
          ? 'Required'
          : argument.default !== undefined && `Default: ${argument.default}`;
  return {
    value:
      argument.enum?.join('|') ?? { string: 'TEXT', integer: 'NUMBER', boolean: '[true|false]', array: 'TEXT' }[type],
    multiple: type === 'array',
    help: [description, type === 'array' && 'Can be repeated', need].filter(Boolean).join('. '),
  };
}

/** Flags may be spelled with underscores, and a boolean alone means true. */
function normalised(args: string[], booleans: string[]): string[] {
  return args.map((arg, index) => {
    const flag = arg.replace(/^--\w[\w-]*(?==|$)/, dashed);
    return booleans.includes(flag) && !/^(true|false)$/.test(args[index + 1] ?? '') ? `${flag}=true` : flag;
  });
}

export async function call([given, ...args]: string[], usage: string): Promise<void> {
  if (given === '--help' || given === '-h')
    throw new HelpWanted(
      `${usage}\n\nTools:\n${columns(Object.entries(TOOLS).map(([name, { description }]) => [name, description]))}`,
    );
  const tool = given?.replaceAll('-', '_') ?? '';
  if (!isKeyOf(TOOLS, tool))
    throw invalid(
      `${given ? `There is no tool "${given}".` : 'Name a tool.'} The tools are: ${Object.keys(TOOLS).join(', ')}.`,
    );
  const contract: Contract = TOOLS[tool];
  if (contract.input.shape.session_id && args.some((arg) => /^--session[-_]id/.test(arg)))
    throw invalid(
      'A conversation lives in a running server, so "call" cannot go on with one. Use an MCP client, or --transport http.',
    );
  const wanted = argumentsOf(contract);
  const flags = {
    ...Object.fromEntries(wanted.map((argument) => [dashed(argument.name), flagOf(argument, contract.scope)])),
    ...TERMINAL_FLAGS,
  };
  const booleans = wanted.filter(({ type }) => type === 'boolean').map(({ name }) => `--${dashed(name)}`);
  const { values } = parseCommand(
    normalised(args, booleans),
    `Usage: ${PRODUCT} call ${tool} [flags]\n\n${contract.description}`,
    flags,
  );
  const input = Object.fromEntries(
    wanted.map(({ name }): [string, unknown] => {
      const value: unknown = Reflect.get(values, dashed(name)) ?? (name === 'idempotency_key' ? randomUUID() : null);
      return [name, Array.isArray(value) && value.length === 1 ? value[0] : value];
    }),
  );
  const onNotebook = contract.scope === 'notebook';
  const notebook = values.notebook ?? (onNotebook && input.notebook_id ? String(input.notebook_id) : undefined);
  await TerminalSession.run({ ...values, notebook }, async (terminal) => {
    if (onNotebook) await terminal.requireNotebook();
    printJson(await terminal.call(tool, input));
  });
}
