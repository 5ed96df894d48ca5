import * as z from 'zod';
import { AllowlistEdit } from '../../shared/messages.ts';
import { peekAccounts } from '../google/accounts.ts';
import { hasDriveConnected } from '../google/connected-apps.ts';
import { currentAllowlist, editAllowlist } from '../link/ask-relay.ts';
import { requireEntry } from '../pipeline/grants.ts';
import type { LockedNotebook } from '../pipeline/lock-store.ts';
import { changeLock, storedLock } from '../pipeline/locks.ts';
import { Consent, decide, nextApproval } from './approvals.ts';
import { allNotebooks, notebookAt } from './notebooks.ts';
import { status } from './status.ts';
import { checkUnknownWrites, releaseWrites } from './unknown-writes.ts';

function action<Input extends z.ZodType, Result>(input: Input, run: (input: z.output<Input>) => Result) {
  return async (given: z.input<Input>): Promise<Awaited<Result>> => await run(input.parse(given));
}

async function moveLock(session: string, notebook: LockedNotebook | undefined): Promise<void> {
  await changeLock(session, (lock) => lock && { ...lock, notebook, wanted: undefined, releasedAt: Date.now() });
}

const nothing = z.null();
const session = z.uuid();

/** What a person can do on the extension's pages. No server can reach any of it. */
export const ACTIONS = {
  status: action(nothing, status),
  accounts: action(nothing, () => peekAccounts()),
  notebooks: action(nothing, allNotebooks),
  notebookAt: action(z.string(), notebookAt),
  hasDrive: action(z.object({ account: z.string(), id: z.string() }), ({ account, id }) =>
    hasDriveConnected(account, id),
  ),
  edit: action(AllowlistEdit, editAllowlist),
  releaseLock: action(session, (session) => moveLock(session, undefined)),
  // The id is the one that the button showed, in case the agent has asked for another since.
  switchLock: action(z.object({ session, id: z.string() }), async ({ session, id }) => {
    const wanted = (await storedLock(session))?.wanted;
    if (wanted?.id !== id) return;
    requireEntry(await currentAllowlist(), wanted);
    await moveLock(session, wanted);
  }),
  keepLock: action(session, async (session) => {
    await changeLock(session, (lock) => lock && { ...lock, wanted: undefined });
  }),
  checkWrites: action(nothing, () => checkUnknownWrites()),
  releaseWrite: action(z.array(z.string()), releaseWrites),
  approval: action(nothing, nextApproval),
  decide: action(z.object({ id: z.string(), consent: Consent.optional() }), ({ id, consent }) => decide(id, consent)),
};
export type Actions = typeof ACTIONS;
