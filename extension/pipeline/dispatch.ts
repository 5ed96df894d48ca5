import type * as z from 'zod';
import type { AllowlistState } from '../../shared/allowlist.ts';
import { parseArguments } from '../../shared/contracts/arguments.ts';
import { type Contract, grantsNeeded, isWrite } from '../../shared/contracts/contract.ts';
import { functionFor, isKeyOf, OPERATIONS, type OperationName } from '../../shared/contracts/index.ts';
import { type ErrorCode, errorBody, failure, hasCode, versionMismatch } from '../../shared/errors.ts';
import { CallParams } from '../../shared/messages.ts';
import type { Activity, Fields, Peer } from '../../shared/rpc.ts';
import { Scrubber } from '../../shared/scrubber.ts';
import { Unread } from '../google/unread.ts';
import { inLightOf } from '../journal/outcome.ts';
import { isOver, isUnresolved } from '../journal/records.ts';
import { keeping, logDeed } from './activity.ts';
import { noteCall, noteClient } from './clients.ts';
import { type CallContext, type NotebookContext, NotebookView } from './context.ts';
import type { Wiring } from './feature.ts';
import { requireEntry } from './grants.ts';
import type { LockedNotebook } from './lock-store.ts';
import { lockOf, sessionLocked } from './locks.ts';
import { openJournal, placeAt } from './open-journal.ts';
import { requireOwnIds } from './ownership.ts';
import { withResetTime } from './quota-reset.ts';
import { asLent, withSessionTerms } from './session-terms.ts';
import { noteSourcesChanged } from './source-changes.ts';

export interface Origin {
  server: Peer;
  /** As the relay read it for this call. */
  allowlist: AllowlistState;
}

type AnyHandler = (input: Fields, context: CallContext) => Promise<Fields>;

/** Not worth a line in the popup. */
const HOUSEKEEPING: OperationName[] = [
  'ping',
  'check_apps',
  'sync_list',
  'sync_headers',
  'check_sharing',
  'offer_accounts',
  'check_lock',
  'check_sources',
  'mark_returned',
  'end_session',
  'reload_if_stale',
];

const wireSchemas = new Map<Contract, z.ZodObject>();

function wireSchema(contract: Contract): z.ZodObject {
  const schema = wireSchemas.get(contract) ?? contract.input.extend(contract.extra);
  wireSchemas.set(contract, schema);
  return schema;
}

async function onLockedNotebook(
  name: OperationName,
  handler: AnyHandler,
  input: Fields,
  call: CallContext & { on?: LockedNotebook },
  ids: Wiring['ids'],
): Promise<Fields> {
  const contract: Contract = OPERATIONS[name];
  const lock = await lockOf(call.caller);
  if (!lock?.notebook) {
    throw failure('no_notebook_selected');
  }
  const lent = lock.lent?.find(({ id }) => id === input.notebook_id);
  const locked = lent ?? lock.notebook;
  if (input.notebook_id !== undefined && input.notebook_id !== locked.id) throw sessionLocked();
  const grants = grantsNeeded(contract, input);
  if (lent && grants.length) throw failure('only_lent');
  const allowlist = lent ? asLent(call.allowlist, lent) : call.allowlist;
  const entry = requireEntry(allowlist, locked, grants);
  if (grants.includes('write') && lock.releasedAt && input.notebook_id === undefined) {
    throw failure('notebook_switched', { id: locked.id, title: locked.title });
  }
  call.on = locked;
  const view = isWrite(contract) ? new NotebookView(locked) : new NotebookView(locked, call.signal, new Unread());
  const place = placeAt(locked.account, locked.id, entry);
  const context: NotebookContext = {
    ...call,
    allowlist,
    view,
    place,
    async write(plan) {
      if (!isWrite(contract)) throw new Error(`${name} is not declared as a write`);
      const journal = await openJournal();
      const writing = journal.run(
        place,
        name,
        String(input.idempotency_key ?? crypto.randomUUID()),
        keeping(plan, { name, input, notebook: locked, place }),
      );
      const outcome = await writing.finally(() => contract.changesSources && noteSourcesChanged(locked.id));
      call.receipt.writes.push(...outcome.writes.map(({ id }) => id));
      return outcome;
    },
  };
  const earlier = () =>
    input.idempotency_key ? openJournal().then((journal) => journal.earlier(place, String(input.idempotency_key))) : [];
  try {
    // The journal checks the targets of a change against its own read, and a replay sends nothing, whatever has become of its ids.
    if (contract.effect !== 'change') {
      await requireOwnIds(view, input, ids).catch(async (error) => {
        const writes = await earlier();
        if (!writes.length || writes.some(isOver)) throw error;
      });
    }
    const result = await handler(input, context);
    return { ...result, unread: view.unread?.report, notebook_id: locked.id, notebook_title: locked.title };
  } catch (error) {
    // A retry can fail before it reaches the journal, and that must not read as "nothing was changed".
    const writes = hasCode(error, 'MUTATION_UNKNOWN', 'REQUEST_KEY_CONFLICT', 'CONFLICT', 'INVALID_ARGUMENT')
      ? []
      : await earlier();
    throw writes.some(isUnresolved) ? inLightOf(writes, error) : await withResetTime(error, view.google);
  }
}

/** The one way in for a server: parse, lock, allowlist, grants, ownership of ids, then for a write identity and journal. The link scrubs what leaves. */
export async function dispatch(
  wiring: Wiring,
  name: string,
  params: Fields,
  activity: Activity,
  origin: Origin,
): Promise<Fields> {
  const parsed = CallParams.safeParse(params);
  const unknown = () => versionMismatch('The extension does not know this call.');
  if (!isKeyOf(OPERATIONS, name) || !parsed.success) throw unknown();
  const contract: Contract = OPERATIONS[name];
  const handler = functionFor<[CallContext]>(wiring.handlers, name);
  if (!handler) throw unknown();
  const input = parseArguments(name, wireSchema(contract), parsed.data.input);
  const receipt = { writes: [], notes: {}, sources: [] };
  const { caller } = parsed.data;
  const allowlist = withSessionTerms(origin.allowlist, (await lockOf(caller))?.notebook);
  const call: CallContext & { on?: LockedNotebook } = {
    ...activity,
    ...origin,
    allowlist,
    caller,
    receipt,
    scrubber: new Scrubber(),
  };
  noteClient(call.caller, call.server);
  let failure: ErrorCode | undefined;
  let result: Fields | undefined;
  try {
    result = await (contract.scope === 'notebook'
      ? onLockedNotebook(name, handler, input, call, wiring.ids)
      : handler(input, call));
    return { ...result, receipt, redacted: call.scrubber.count || undefined };
  } catch (error) {
    failure = errorBody(error).code;
    throw error;
  } finally {
    if (failure || !HOUSEKEEPING.includes(name)) {
      noteCall(call.caller, name, failure);
      // Not awaited, and never a reason to fail a call.
      logDeed(caller, name, input, { on: call.on, result, failure: failure }).catch(() => {});
    }
  }
}
