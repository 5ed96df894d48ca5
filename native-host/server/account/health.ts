import { unlessAborted } from '../../../shared/async.ts';
import { BridgeError, errorBody } from '../../../shared/errors.ts';
import { BUILD } from '../../../shared/product.ts';
import type { ServerPart } from '../session/part.ts';
import { acrossProfiles } from '../session/profiles.ts';

const PATIENCE_MS = 12_000;
/** Another call's selection may be waiting for a person. */
const PIN_WAIT_MS = 5000;

export const get_health: ServerPart<'get_health'> = async (input, session, activity) => {
  try {
    await session.links(activity, PATIENCE_MS);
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
