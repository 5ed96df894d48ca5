import { randomUUID } from 'node:crypto';
import type { Contract } from '../../../shared/contracts/contract.ts';
import { argumentsOf } from '../../../shared/contracts/describe.ts';
import { isKeyOf, TOOLS } from '../../../shared/contracts/index.ts';
import { invalid } from '../../../shared/errors.ts';
import { type CommandSpec, defineCommand } from '../command.ts';
import { printJson } from '../terminal.ts';
import { TERMINAL_FLAGS, TerminalSession } from '../terminal-session.ts';
import { dashed, flagOf } from '../tool-flags.ts';

type ToolName = keyof typeof TOOLS;
const TOOL_NAMES = Object.keys(TOOLS) as ToolName[];

function inputValue(name: string, given: unknown): unknown {
  if (given === undefined) return name === 'idempotency_key' ? randomUUID() : null;
  // The contract reads a lone text as a whole list, such as a JSON array.
  return Array.isArray(given) && given.length === 1 ? given[0] : given;
}

function toolCommand(tool: ToolName): CommandSpec {
  const contract: Contract = TOOLS[tool];
  const wanted = argumentsOf(contract);
  const ownFlags = Object.fromEntries(wanted.map((argument) => [dashed(argument.name), flagOf(argument, contract)]));
  return defineCommand({
    summary: contract.description,
    flags: { ...ownFlags, ...TERMINAL_FLAGS },
    async run(values) {
      const input = Object.fromEntries(
        wanted.map(({ name }) => [name, inputValue(name, Reflect.get(values, dashed(name)))]),
      );
      const onNotebook = contract.scope === 'notebook';
      const named = onNotebook && input.notebook_id ? String(input.notebook_id) : undefined;
      await TerminalSession.run({ ...values, notebook: values.notebook ?? named }, async (terminal) => {
        if (onNotebook) await terminal.requireNotebook();
        printJson(await (input.cursor ? terminal.call(tool, input) : terminal.callWhole(tool, input)));
      });
    },
  });
}

/** A tool and its flags may each be spelled with dashes or with underscores. */
function prepare([given, ...args]: string[]): string[] {
  if (given === '--help' || given === '-h') return [given];
  const tool = given?.replaceAll('-', '_') ?? '';
  if (!isKeyOf(TOOLS, tool)) {
    const problem = given ? `There is no tool "${given}".` : 'Name a tool.';
    throw invalid(`${problem} The tools are: ${TOOL_NAMES.join(', ')}.`);
  }
  const flags = args.map((arg) => arg.replace(/^--\w[\w-]*(?==|$)/, dashed));
  const contract: Contract = TOOLS[tool];
  if (contract.input.shape.session_id && flags.some((flag) => flag.startsWith('--session-id')))
    throw invalid(
      'A conversation lives in a running server, so "call" cannot go on with one. Use "chat", an MCP client, or --transport http.',
    );
  return [tool, ...flags];
}

export default defineCommand({
  summary: 'Call any tool, and print its result as JSON',
  examples: ['call list_sources -n Biology', 'call create_note --title Plan --content "Read chapter 2"'],
  flags: {},
  subcommands: Object.fromEntries(TOOL_NAMES.map((tool) => [tool, toolCommand(tool)])),
  prepare,
});
