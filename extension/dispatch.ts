import type * as z from 'zod';
import type { AllowlistState } from '../shared/allowlist.ts';
import { BridgeError, versionMismatch } from '../shared/errors.ts';
import { CallParams } from '../shared/messages.ts';
import { parseArguments } from '../shared/operations/arguments.ts';
import { type Contract, grantsNeeded } from '../shared/operations/contract.ts';
import { isKeyOf, OPERATIONS } from '../shared/operations/index.ts';
import type { Activity, Fields, Peer } from '../shared/rpc.ts';
import { Scrubber } from '../shared/scrubber.ts';
import { type CallContext, NotebookView } from './operations/context.ts';
import { HANDLERS } from './operations/index.ts';
import { requireEntry } from './policy/allowed.ts';
import { lockOf, sessionLocked } from './policy/locks.ts';
import { requireOwnIds } from './policy/ownership.ts';

export interface Origin {
  server: Peer;
  /** As the relay read it for this call. */
  allowlist: AllowlistState;
}

/** The table of handlers is checked against the contracts; here a name has already picked one of each. */
type AnyHandler = (input: Fields, context: CallContext) => Promise<Fields>;

const wireSchemas = new Map<Contract, z.ZodObject>();

function wireSchema(contract: Contract): z.ZodObject {
  const schema = wireSchemas.get(contract) ?? contract.input.extend(contract.extra);
  wireSchemas.set(contract, schema);
  return schema;
}

async function onLockedNotebook(
  contract: Contract,
  handler: AnyHandler,
  input: Fields,
  call: CallContext,
): Promise<Fields> {
  const lock = await lockOf(call.caller);
  if (!lock?.notebook) {
    throw new BridgeError(
      'SESSION_UNLOCKED',
      'No notebook is selected. Call list_notebooks, ask the user which to use, then call select_notebook.',
    );
  }
  const locked = lock.notebook;
  if (input.notebook_id !== undefined && input.notebook_id !== locked.id) throw sessionLocked();
  requireEntry(call.allowlist, locked, grantsNeeded(contract, input));
  const view = new NotebookView(locked, call.signal);
  await requireOwnIds(view, input);
  const context = { ...call, view };
  return { ...(await handler(input, context)), notebook_id: locked.id, notebook_title: locked.title };
}

/** The one way in for a server: parse, lock, allowlist, grants, ownership of ids, run. The link scrubs what leaves. */
export async function dispatch(name: string, params: Fields, activity: Activity, origin: Origin): Promise<Fields> {
  const parsed = CallParams.safeParse(params);
  if (!isKeyOf(HANDLERS, name) || !parsed.success) throw versionMismatch('The extension does not know this call.');
  const contract: Contract = OPERATIONS[name];
  const handler = HANDLERS[name] as AnyHandler;
  const input = parseArguments(name, wireSchema(contract), parsed.data.input);
  const call: CallContext = { ...activity, ...origin, caller: parsed.data.caller, scrubber: new Scrubber() };
  const result = await (contract.scope === 'notebook'
    ? onLockedNotebook(contract, handler, input, call)
    : handler(input, call));
  return { ...result, redacted: call.scrubber.count || undefined };
}
