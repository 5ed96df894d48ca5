import type { Input } from '../../../shared/contracts/index.ts';
import { errorBody, hasReason } from '../../../shared/errors.ts';
import type { Activity } from '../../../shared/rpc.ts';
import { LinkLost } from '../../../shared/rpc.ts';
import type { Link } from '../../ipc/link.ts';
import type { ServerPart } from '../session/part.ts';
import type { Session } from '../session/session.ts';

/** Each profile that could create it: first the one that has tried already, then the session's own. */
async function offers(input: Input<'create_notebook'>, session: Session, activity: Activity) {
  const [own] = await session.links(activity);
  const links = await session.host.browsers.links(undefined, activity);
  if (links.length === 1) return [{ link: own, accounts: [], has_tried: false }];
  const replies = await Promise.allSettled(
    links.map(async (link) => ({ link, ...(await session.sendTo(link, 'offer_accounts', input, activity)) })),
  );
  const able = replies.flatMap((reply) => (reply.status === 'fulfilled' ? reply.value : []));
  const rank = ({ link, has_tried }: (typeof able)[number]) =>
    Number(has_tried) * 2 + Number(link.profile === own.profile);
  return able.length ? able.sort((a, b) => rank(b) - rank(a)) : [{ link: own, accounts: [], has_tried: false }];
}

export const create_notebook: ServerPart<'create_notebook'> = async (input, session, activity) => {
  async function createIn(link: Link, extra: { elsewhere?: string[]; picked?: string }) {
    const { token, ...created } = await session.sendTo(link, 'create_notebook', { ...input, ...extra }, activity);
    if (token) await session.takeLock(link, token);
    return created;
  }
  const [first, ...others] = await offers(input, session, activity);
  if (!first) throw new LinkLost();
  try {
    return await createIn(first.link, { elsewhere: others.flatMap(({ accounts }) => accounts) });
  } catch (error) {
    const body = errorBody(error);
    const picked = hasReason(body, 'picked_elsewhere') ? String(body.account) : '';
    const home = others.find(({ accounts }) => accounts.includes(picked));
    if (!home) throw error;
    return createIn(home.link, { picked });
  }
};
