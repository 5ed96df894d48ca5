import { argumentsOf } from '../../shared/contracts/describe.ts';
import { TOOLS } from '../../shared/contracts/index.ts';

export const NOTEBOOK_TOOLS = Object.entries(TOOLS).filter(([, contract]) => contract.scope === 'notebook');

/** Arguments that parse, made from the contract alone, so that a new tool is covered without anyone listing it. */
export function sampleArguments(contract: any): Record<string, unknown> {
  const required = argumentsOf(contract).filter((argument) => argument.required);
  return Object.fromEntries(
    required.map(({ name, type, enum: words }) => [
      name,
      words?.[0] ?? { string: '1', array: ['1'], integer: 1000, boolean: true }[type],
    ]),
  );
}
