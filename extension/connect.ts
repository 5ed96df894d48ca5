import { WIRING } from './features/index.ts';
import { relayLink } from './link/ask-relay.ts';
import { RelayPort } from './link/relay-port.ts';
import { announceChange } from './pipeline/changes.ts';
import { forgetServer } from './pipeline/clients.ts';
import { dispatch } from './pipeline/dispatch.ts';
import { profile } from './pipeline/lock-store.ts';
import { reloadIfStale } from './pipeline/upgrade.ts';

const FIRST_RETRY_MS = 50;
/** A longer timer may never fire, since the worker dies 30 s after its port closes. Alarms take over from there. */
const LAST_RETRY_MS = 10_000;
const STABLE_AFTER_MS = 1000;

let retryMs = FIRST_RETRY_MS;

/** Safe to call at any time: it does nothing while a port is open. */
export async function connect(): Promise<void> {
  const { id } = await profile();
  if (relayLink.port) return;
  const openedAt = Date.now();
  const port: RelayPort = new RelayPort(id, {
    call: (method, params, activity, server) =>
      dispatch(WIRING, method, params, activity, { server, allowlist: port.allowlist }),
    ready() {
      announceChange();
      void reloadIfStale();
    },
    serverLeft: forgetServer,
    closed(reason) {
      Object.assign(relayLink, { port: undefined, closedBecause: reason });
      announceChange();
      if (Date.now() - openedAt > STABLE_AFTER_MS) retryMs = FIRST_RETRY_MS;
      if (retryMs <= LAST_RETRY_MS) setTimeout(connect, retryMs);
      retryMs *= 2;
    },
  });
  relayLink.port = port;
}
