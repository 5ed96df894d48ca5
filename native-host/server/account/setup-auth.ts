import { poll } from '../../../shared/async.ts';
import { BridgeError, ErrorBody } from '../../../shared/errors.ts';
import { startBrowser } from '../../install/start-browser.ts';
import type { Link } from '../../ipc/link.ts';
import type { ServerPart } from '../session/part.ts';
import { acrossProfiles } from '../session/profiles.ts';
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
  async function signIn(link: Link) {
    await session.sendTo(link, 'setup_auth', input, activity);
    return get_health(input, session, activity);
  }
  let health = await get_health(input, session, activity);
  if (!health.authenticated) {
    // The account for a new name may be in the next profile.
    health = await acrossProfiles(links, signIn, {
      isEnough: ({ authenticated }) => authenticated,
      passedOver: ['APPROVAL_DENIED'],
    });
  }
  if (!health.authenticated) throw BridgeError.fromBody(ErrorBody.parse(health.problem));
  return { authenticated: true, account: health.account };
};
