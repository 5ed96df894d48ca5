import * as z from 'zod';
import type { Grant } from '../allowlist.ts';
import { once } from '../async.ts';
import { NotebookId } from '../notebook-link.ts';
import type { Fields } from '../rpc.ts';
import type { Trial } from './trial.ts';

/**
 * What a call does, and so what may happen when its link breaks:
 * `read` and `local` are repeated; `ask` spends quota and is not; `create` and `change` are repeated through the journal.
 */
export type Effect = 'read' | 'local' | 'ask' | 'create' | 'change';

/** A change to the notebook's sources, any write by the same session, or a change to the local files that the call read. */
export type Outdater = 'sources' | 'writes' | 'files';

interface Terms<Input extends z.ZodObject> {
  /** For the model: it is paid for in every prompt. */
  description: string;
  effect: Effect;
  /** Beyond `write`, which every write on a notebook needs. */
  grants?(input: z.output<Input>): Grant[];
  /** Answers that were asked for before it are out of date. */
  changesSources?: boolean;
  /** How long a result waits for a client that was told IN_PROGRESS. Without it, a call that has ended is made again. */
  keptMinutes?: number;
  /** What stops the same call from getting the result of an earlier one, ended or not. */
  outdatedBy?: Outdater[];
  /** Listed under `--tools core`. */
  core?: boolean;
}

export interface Contract extends Terms<z.ZodObject> {
  scope: 'any' | 'notebook';
  runsOn: 'worker' | 'server';
  input: z.ZodObject;
  extra: z.ZodRawShape;
  output(): z.ZodObject;
  reply(): z.ZodObject;
  trial?: Trial<Fields>;
}

type Shape = z.ZodRawShape;
type Nothing = Record<never, never>;

interface Declaration<Input extends Shape, Extra, Output extends Shape, Reply, KindName, RunsOn>
  extends Terms<z.ZodObject<Input>> {
  input: Input;
  /** What the server adds for the worker. No MCP client can send these. */
  extra?: Extra;
  /** What a client gets. It is a function, so that a start which only lists the tools does not pay for it. */
  output(): Output;
  /** What the worker gives the server, where the server makes something else of it. */
  reply?(): Reply;
  /** The kinds of write that it makes. They are stored in the journal: never rename one. */
  kinds?: KindName[];
  /** What `doctor --full` does with it. Every tool must say. */
  trial?: Trial<NoInfer<z.output<z.ZodObject<Output>>>>;
  /** With `server` it is made of other operations, and the worker has no handler for it. */
  runsOn?: RunsOn;
}

function contractsIn<Scope extends Contract['scope'], Common extends Shape>(scope: Scope, common: Common) {
  return <
    Input extends Shape,
    Output extends Shape,
    Extra extends Shape = Nothing,
    Reply extends Shape = Output,
    KindName extends string = never,
    RunsOn extends Contract['runsOn'] = 'worker',
  >(
    declaration: Declaration<Input, Extra, Output, Reply, KindName, RunsOn>,
  ) => {
    // Each default is the one that its type parameter has.
    const { extra = {} as Extra, runsOn = 'worker' as RunsOn, kinds = [], output } = declaration;
    const reply = declaration.reply ?? (output as () => Shape as () => Reply);
    const input: Input & Common = { ...declaration.input, ...common };
    return {
      ...declaration,
      scope,
      runsOn,
      kinds,
      extra,
      input: z.strictObject(input),
      output: once(() => z.object(output())),
      reply: once(() => z.object(reply())),
    };
  };
}

export const inAnyState = contractsIn('any', {});
export const onNotebook = contractsIn('notebook', { notebook_id: NotebookId.optional() });

export function isWrite({ effect }: Contract): boolean {
  return effect === 'create' || effect === 'change';
}

export function grantsNeeded(contract: Contract, input: Record<string, unknown>): Grant[] {
  const grants = contract.grants?.(input) ?? [];
  return isWrite(contract) ? ['write', ...grants] : grants;
}
