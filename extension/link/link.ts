import { dispatch } from '../dispatch.ts';
import { profile } from '../policy/store.ts';
import { RelayPort } from './relay-port.ts';

const FIRST_RETRY_MS = 50;
/** A longer timer may never fire, since the worker dies 30 s after its port closes. Alarms take over from there. */
const LAST_RETRY_MS = 10_000;
const STABLE_AFTER_MS = 1000;

let port: RelayPort | undefined;
let retryMs = FIRST_RETRY_MS;

/** Safe to call at any time: it does nothing while a port is open. */
export async function connect(): Promise<void> {
  const { id } = await profile();
  if (port) return;
  const openedAt = Date.now();
  const opened: RelayPort = new RelayPort(id, {
    call: (method, params, activity, server) =>
      dispatch(method, params, activity, { server, allowlist: opened.allowlist }),
    ready() {},
    serverLeft() {},
    closed() {
      port = undefined;
      if (Date.now() - openedAt > STABLE_AFTER_MS) retryMs = FIRST_RETRY_MS;
      if (retryMs <= LAST_RETRY_MS) setTimeout(connect, retryMs);
      retryMs *= 2;
    },
  });
  port = opened;
}
