import type { AllowlistState } from '../../shared/allowlist.ts';
import { withTimeout } from '../../shared/async.ts';
import { BridgeError } from '../../shared/errors.ts';
import { type AllowlistEdit, OtherProfiles } from '../../shared/messages.ts';
import { type Fields, LinkLost } from '../../shared/rpc.ts';
import type { RelayPort } from './relay-port.ts';

const RELAY_TIMEOUT_MS = 10_000;

/** The open port, or Chrome's word on why the last one closed. */
export const relayLink: { port?: RelayPort; closedBecause?: string } = {};

function relayDown(reason = 'It does not answer.'): BridgeError {
  return new BridgeError(
    'BROWSER_UNAVAILABLE',
    /not found/i.test(reason)
      ? 'The host is not registered with this browser. Run "notebooklm-mcp-bridge setup" in a terminal.'
      : `The relay is not running. ${reason} Run "notebooklm-mcp-bridge doctor" in a terminal.`,
  );
}

async function askRelay(method: string, params: Fields) {
  const { port } = relayLink;
  if (!port) throw relayDown(relayLink.closedBecause);
  try {
    const result = await withTimeout(RELAY_TIMEOUT_MS, (signal) => port.relay.request(method, params, { signal }));
    // The relay sends the allowlist ahead of its reply.
    return { result, allowlist: port.allowlist };
  } catch (error) {
    if (error instanceof LinkLost) throw relayDown(relayLink.closedBecause);
    throw error instanceof BridgeError ? error : relayDown();
  }
}

export async function currentAllowlist(): Promise<AllowlistState> {
  return (await askRelay('read_allowlist', {})).allowlist;
}

/** Only for a person's click. */
export async function editAllowlist(edit: AllowlistEdit): Promise<AllowlistState> {
  return (await askRelay('edit_allowlist', edit)).allowlist;
}

export async function swapOpenWrites(writes: Fields[]): Promise<OtherProfiles['profiles']> {
  return OtherProfiles.parse((await askRelay('swap_writes', { writes })).result).profiles;
}
