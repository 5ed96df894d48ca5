import { poll } from '../../../shared/async.ts';
import { BridgeError, ErrorBody, hasCode } from '../../../shared/errors.ts';
import { startBrowser } from '../../install/start-browser.ts';
import type { ServerPart } from '../session/part.ts';
import { get_health } from './health.ts';

const STARTS_WITHIN_MS = 30_000;

export const setup_auth: ServerPart<'setup_auth'> = async (input, session, activity) => {
  const { browsers } = session.host;
  const isRunning = async () => (await browsers.reachable()).length > 0 || undefined;
  if (!(await isRunning()) && (await startBrowser())) {
    activity.progress({ message: 'Starting the browser' });
    await poll(isRunning, { forMs: STARTS_WITHIN_MS, maxPauseMs: 500, signal: activity.signal });
  }
  const links = await session.links(activity);
  let health = await get_health(input, session, activity);
  for (const link of links) {
    if (health.authenticated) break;
    // The account for a new name may be in the next profile.
    await session
      .sendTo(link, 'setup_auth', input, activity)
      .catch((error) =>
        hasCode(error, 'APPROVAL_DENIED') && link !== links.at(-1) ? undefined : Promise.reject(error),
      );
    health = await get_health(input, session, activity);
  }
  if (!health.authenticated) throw BridgeError.fromBody(ErrorBody.parse(health.problem));
  return { authenticated: true, account: health.account };
};
