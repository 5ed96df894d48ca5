import * as z from 'zod';
import type { Grant } from '../allowlist.ts';
import { NotebookId } from '../notebook-link.ts';

/**
 * What a call does, and so what may happen when its link breaks:
 * `read` and `local` are repeated; `ask` spends quota and is not; `create` and `change` are repeated through the journal.
 */
export type Effect = 'read' | 'local' | 'ask' | 'create' | 'change';

/** A change to the notebook's sources, any write by the same session, or a change to the local files that the call read. */
export type Outdater = 'sources' | 'writes' | 'files';

export interface Contract<Input extends z.ZodObject = z.ZodObject, Extra extends z.ZodRawShape = z.ZodRawShape> {
  /** For the model: it is paid for in every prompt. */
  description: string;
  /** For the reference page. */
  returns: string;
  scope: 'any' | 'notebook';
  effect: Effect;
  input: Input;
  /** What the server adds for the worker. No MCP client can send these. */
  extra: Extra;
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

type Declaration<Shape extends z.ZodRawShape, Extra extends z.ZodRawShape> = Omit<
  Contract<z.ZodObject<Shape>, Extra>,
  'scope' | 'input' | 'extra'
> & { input: Shape; extra?: Extra };
type Nothing = Record<never, never>;

export function inAnyState<Shape extends z.ZodRawShape, Extra extends z.ZodRawShape = Nothing>(
  declaration: Declaration<Shape, Extra>,
) {
  const extra = (declaration.extra ?? {}) as Extra;
  return { ...declaration, extra, scope: 'any' as const, input: z.strictObject(declaration.input) };
}

const lockedNotebook = NotebookId.optional();

export function onNotebook<Shape extends z.ZodRawShape, Extra extends z.ZodRawShape = Nothing>(
  declaration: Declaration<Shape, Extra>,
) {
  const input = { ...declaration.input, notebook_id: lockedNotebook };
  return { ...inAnyState(declaration), scope: 'notebook' as const, input: z.strictObject(input) };
}

export function isWrite({ effect }: Contract): boolean {
  return effect === 'create' || effect === 'change';
}

export function grantsNeeded(contract: Contract, input: Record<string, unknown>): Grant[] {
  const grants = contract.grants?.(input) ?? [];
  return isWrite(contract) ? ['write', ...grants] : grants;
}
