import type { Reply } from '../../../shared/contracts/index.ts';
import { failure } from '../../../shared/errors.ts';
import type { Activity } from '../../../shared/rpc.ts';
import { describeNotebook } from '../../files/library.ts';
import type { Link } from '../../ipc/link.ts';
import type { ServerPart } from '../session/part.ts';
import { acrossProfiles } from '../session/profiles.ts';
import type { Session } from '../session/session.ts';

/** Each browser profile asks the person about the notebooks that it can open and that are not allowed yet. */
export async function requestNotebooks(ids: string[], session: Session, activity: Activity) {
  let all: Reply<'request_notebooks'> = { allowed: [], not_found: ids };
  async function askIn(link: Link) {
    const { allowed, not_found } = await session.sendTo(link, 'request_notebooks', { ids: all.not_found }, activity);
    all = { allowed: [...all.allowed, ...allowed], not_found };
    return all;
  }
  return acrossProfiles(await session.host.browsers.links(undefined, activity), askIn, {
    isEnough: ({ not_found }) => !not_found.length,
    passedOver: ['AUTH_REQUIRED', 'PERMISSION_DENIED'],
  });
}

export const add_notebook: ServerPart<'add_notebook'> = async ({ url: id, ...about }, session, activity) => {
  const { allowed } = await requestNotebooks([id], session, activity);
  const [first] = allowed;
  if (!first) throw failure('notebook_unreachable');
  for (const { account } of allowed) describeNotebook(account, id, about);
  return {
    notebook_id: id,
    // A locked session learns nothing of other notebooks.
    title: session.hasLock ? undefined : first.title,
    account: first.account,
    allow: first.allow,
    ...about,
    next: session.hasLock ? undefined : 'Call select_notebook to work on it.',
  };
};
