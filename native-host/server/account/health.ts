import { unlessAborted } from '../../../shared/async.ts';
import { BridgeError, errorBody } from '../../../shared/errors.ts';
import { BUILD } from '../../../shared/product.ts';
import type { ServerPart } from '../session/part.ts';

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
    const reports = [];
    for (const link of links) {
      reports.push(await session.sendTo(link, 'get_health', input, activity));
      if (reports.at(-1)?.authenticated) break;
    }
    return { problem: pinProblem, ...(reports.find((report) => report.authenticated) ?? reports[0]), version: BUILD };
  } catch (error) {
    const state = session.hasLock ? 'ACTIVE_DISPATCH' : 'DISCOVERY_ONLY';
    return { connected: false, authenticated: false, state, problem: errorBody(error), version: BUILD };
  }
};
