import type { AllowlistState } from '../../shared/allowlist.ts';
import { BridgeError } from '../../shared/errors.ts';
import type { AllowlistEdit } from '../../shared/messages.ts';
import { type Fields, LinkLost } from '../../shared/rpc.ts';
import type { RelayPort } from './relay-port.ts';

const RELAY_TIMEOUT_MS = 3000;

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

/** The relay sends the allowlist ahead of its reply. */
async function askRelay(method: string, params: Fields): Promise<AllowlistState> {
  const { port } = relayLink;
  if (!port) throw relayDown(relayLink.closedBecause);
  try {
    await port.relay.request(method, params, { signal: AbortSignal.timeout(RELAY_TIMEOUT_MS) });
    return port.allowlist;
  } catch (error) {
    if (error instanceof LinkLost) throw relayDown(relayLink.closedBecause);
    throw error instanceof BridgeError ? error : relayDown();
  }
}

export function currentAllowlist(): Promise<AllowlistState> {
  return askRelay('read_allowlist', {});
}

/** Only for a person's click. */
export function editAllowlist(edit: AllowlistEdit): Promise<AllowlistState> {
  return askRelay('edit_allowlist', edit);
}
