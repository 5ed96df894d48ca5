import { unlessAborted, withTimeout } from '../../../shared/async.ts';
import { BridgeError, errorBody, failure } from '../../../shared/errors.ts';
import { BUILD } from '../../../shared/product.ts';
import type { Link } from '../../ipc/link.ts';
import type { ServerPart } from '../session/part.ts';
import { acrossProfiles } from '../session/profiles.ts';

const PATIENCE_MS = 12_000;
const PING_WITHIN_MS = 8000;
/** Another call's selection may be waiting for a person. */
const PIN_WAIT_MS = 5000;

export const get_health: ServerPart<'get_health'> = async (input, session, activity) => {
  try {
    const awake = (link: Link) =>
      withTimeout(PING_WITHIN_MS, (signal) => session.sendTo(link, 'ping', {}, { ...activity, signal })).catch(
        (error) => {
          throw error instanceof BridgeError ? error : failure('browser_frozen');
        },
      );
    await Promise.all((await session.links(activity, PATIENCE_MS)).map(awake));
    const pinProblem = await unlessAborted(session.applyPin(activity, true), AbortSignal.timeout(PIN_WAIT_MS)).then(
      () => undefined,
      (error) => (error instanceof BridgeError ? errorBody(error) : undefined),
    );
    const links = await session.links(activity, PATIENCE_MS);
    const report = await acrossProfiles(links, (link) => session.sendTo(link, 'get_health', input, activity), {
      isEnough: ({ authenticated }) => authenticated,
    });
    return { problem: pinProblem, ...report, version: BUILD };
  } catch (error) {
    const state = session.hasLock ? 'ACTIVE_DISPATCH' : 'DISCOVERY_ONLY';
    return { connected: false, authenticated: false, state, problem: errorBody(error), version: BUILD };
  }
};
