import pLimit from 'p-limit';
import type { AllowlistState } from '../../shared/allowlist.ts';
import { withTimeout } from '../../shared/async.ts';
import { BridgeError } from '../../shared/errors.ts';
import { type AllowlistEdit, OtherProfiles, SavedTitles } from '../../shared/messages.ts';
import { ownCommand } from '../../shared/own-command.ts';
import { type Fields, LinkLost } from '../../shared/rpc.ts';
import { otherReaders } from '../google/other-readers.ts';
import { learnOwnCommand } from './installed-command.ts';
import type { RelayPort } from './relay-port.ts';

const RELAY_TIMEOUT_MS = 10_000;

/** The open port, or Chrome's word on why the last one closed. */
export const relayLink: { port?: RelayPort; closedBecause?: string; firstTry?: Promise<void> } = {};

/** The command has a line of its own, so that it can be copied whole. */
async function relayDown(reason = 'It does not answer.'): Promise<BridgeError> {
  await learnOwnCommand();
  const [problem, command] = /not found/i.test(reason)
    ? ['The host is not registered with this browser.', 'setup']
    : [`The relay is not running. ${reason}`, 'doctor'];
  return new BridgeError('BROWSER_UNAVAILABLE', `${problem} Run this in a terminal:\n${ownCommand(command)}`);
}

async function askRelay(method: string, params: Fields) {
  // The page that asks may be what woke the worker.
  await relayLink.firstTry;
  const { port } = relayLink;
  if (!port) throw await relayDown(relayLink.closedBecause);
  try {
    const result = await withTimeout(RELAY_TIMEOUT_MS, (signal) => port.relay.request(method, params, { signal }));
    // The relay sends the allowlist ahead of its reply.
    return { result, allowlist: port.allowlist };
  } catch (error) {
    if (error instanceof LinkLost) throw await relayDown(relayLink.closedBecause);
    throw error instanceof BridgeError ? error : await relayDown();
  }
}

export async function currentAllowlist(): Promise<AllowlistState> {
  return (await askRelay('read_allowlist', {})).allowlist;
}

/** The titles that the allowlist gives its notebooks, by id. */
export async function savedTitles(): Promise<Record<string, string>> {
  return SavedTitles.parse((await askRelay('read_titles', {})).result).titles;
}

/** An entry that names no account serves them all, and a change for one must leave the others as they are. */
async function othersAffected(edit: AllowlistEdit): Promise<string[]> {
  if (edit.edit === 'name') return [];
  const { id, account } = edit.edit === 'remove' ? edit : edit.entry;
  const isShared = (await currentAllowlist()).notebooks.some((entry) => entry.id === id && !entry.account);
  return account && isShared ? otherReaders(id, account) : [];
}

const inOrderOfClicks = pLimit(1);

/** Only for a person's click. */
export function editAllowlist(edit: AllowlistEdit): Promise<AllowlistState> {
  return inOrderOfClicks(
    async () => (await askRelay('edit_allowlist', { ...edit, others: await othersAffected(edit) })).allowlist,
  );
}

export async function swapOpenWrites(writes: Fields[]): Promise<OtherProfiles['profiles']> {
  return OtherProfiles.parse((await askRelay('swap_writes', { writes })).result).profiles;
}
