import type * as z from 'zod';
import { versionMismatch } from '../errors.ts';
import type { Fields } from '../rpc.ts';
import { describeIssue } from '../typed-by-hand.ts';
import * as account from './account.ts';
import * as batch from './batch.ts';
import * as chat from './chat.ts';
import type { Contract } from './contract.ts';
import { isWrite } from './contract.ts';
import * as exporting from './export.ts';
import * as notebooks from './notebooks.ts';
import * as notes from './notes.ts';
import * as places from './places.ts';
import * as research from './research.ts';
import * as sources from './sources.ts';
import * as studio from './studio.ts';
import * as sync from './sync.ts';
import * as upkeep from './upkeep.ts';

/** What MCP clients and the CLI see, in the order in which it is listed. */
export const TOOLS = {
  ...account.tools,
  ...notebooks.tools,
  ...sources.tools,
  ...chat.tools,
  ...batch.tools,
  ...sync.tools,
  ...notes.tools,
  ...studio.tools,
  ...research.tools,
  ...exporting.tools,
  ...upkeep.tools,
} satisfies Record<string, Contract>;

/** With the steps that a server takes on its own behalf. */
export const OPERATIONS = {
  ...TOOLS,
  ...account.steps,
  ...chat.steps,
  ...notebooks.steps,
  ...batch.steps,
  ...sync.steps,
  ...exporting.steps,
  ...places.steps,
  ...sources.steps,
} satisfies Record<string, Contract>;

type Operations = typeof OPERATIONS;
export type ToolName = keyof typeof TOOLS;
export type OperationName = keyof Operations;
export type ServerTool = { [Name in ToolName]: Operations[Name]['runsOn'] extends 'server' ? Name : never }[ToolName];
export type WorkerOperation = Exclude<OperationName, ServerTool>;
export type KindName = Operations[OperationName]['kinds'][number];
export type ScopeOf<Name extends OperationName> = Operations[Name]['scope'];

export type Input<Name extends OperationName> = z.output<Operations[Name]['input']>;
type Wire<Name extends OperationName> = Operations[Name]['input']['shape'] &
  Operations[Name]['extra'] extends infer Shape extends z.ZodRawShape
  ? z.ZodObject<Shape>
  : never;
/** What a server sends, and what the worker has after parsing it. */
export type WireInput<Name extends OperationName> = z.input<Wire<Name>>;
export type WorkerInput<Name extends OperationName> = z.output<Wire<Name>>;

/** The pipeline adds these to each result on a notebook. */
type Located<Name extends OperationName> =
  ScopeOf<Name> extends 'notebook' ? { notebook_id: string; notebook_title: string } : unknown;
/** What a handler gives, what the server gets of that, and what a client gets. */
export type WorkerResult<Name extends OperationName> = z.output<ReturnType<Operations[Name]['reply']>>;
export type Reply<Name extends OperationName> = WorkerResult<Name> & Located<Name>;
export type Result<Name extends OperationName> = z.output<ReturnType<Operations[Name]['output']>> & Located<Name>;

/** Checks a reply where it arrives. Fields that the contract does not name pass, since the worker may be newer. */
export function parseReply<Name extends OperationName>(name: Name, reply: Fields): Reply<Name> {
  const contract: Contract = OPERATIONS[name];
  const { error } = contract.reply().safeParse(reply);
  if (error)
    throw versionMismatch(`The extension's reply to ${name} is not as expected (${describeIssue(error.issues[0])}).`);
  return reply as Reply<Name>;
}

/** Each table of functions is checked against the contracts. Here a name that came at run time picks from one. */
export function functionFor<Context extends unknown[]>(
  table: { [Name in OperationName]?: (input: never, ...context: never) => Promise<Fields> },
  name: OperationName,
) {
  return table[name] as ((input: Fields, ...context: Context) => Promise<Fields>) | undefined;
}

export function isKeyOf<Table extends object>(table: Table, name: string): name is keyof Table & string {
  return Object.hasOwn(table, name);
}

export const TOOL_SETS = ['all', 'core', 'read'] as const;
export type ToolSet = (typeof TOOL_SETS)[number];

export function listedTools(set: ToolSet): ToolName[] {
  const isListed = (name: ToolName) => {
    if (set === 'core') return TOOLS[name].core;
    // The check of list_mutations can remove a failed row.
    return set === 'all' || (!isWrite(TOOLS[name]) && name !== 'list_mutations');
  };
  return (Object.keys(TOOLS) as ToolName[]).filter(isListed);
}

export type LockState = Reply<'check_lock'>;
export type NotebookList = Reply<'list_notebooks'>;
export type SyncListing = WorkerResult<'sync_list'>;
