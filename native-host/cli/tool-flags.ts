import type { Contract } from '../../shared/contracts/contract.ts';
import type { Argument } from '../../shared/contracts/describe.ts';
import type { Flag } from './command.ts';

const PLACEHOLDERS = { string: 'TEXT', integer: 'NUMBER', boolean: 'true|false', array: 'TEXT' };

export function dashed(name: string): string {
  return name.replaceAll('_', '-');
}

function needOf(argument: Argument, { scope }: Contract): string | undefined {
  if (argument.name === 'notebook_id' && scope === 'notebook') return 'The same as --notebook';
  if (argument.name === 'idempotency_key') return 'Default: a new one';
  if (argument.required) return 'Required';
  return argument.default === undefined ? undefined : `Default: ${argument.default}`;
}

export function flagOf(argument: Argument, contract: Contract): Flag {
  const { type, description } = argument;
  const multiple = type === 'array';
  return {
    value: argument.enum?.join('|') ?? PLACEHOLDERS[type],
    multiple,
    whenBare: type === 'boolean' ? 'true' : undefined,
    help: [description, multiple && 'Can be repeated', needOf(argument, contract)].filter(Boolean).join('. '),
  };
}
