import { Requested } from '../../../shared/contracts/notebooks.ts';
import { BridgeError, hasCode } from '../../../shared/errors.ts';
import type { Activity } from '../../../shared/rpc.ts';
import { describeNotebook } from '../../files/library.ts';
import type { ServerPart } from '../session/part.ts';
import type { Session } from '../session/session.ts';

/** Each browser profile asks the person about the notebooks that it can open and that are not allowed yet. */
export async function requestNotebooks(ids: string[], session: Session, activity: Activity): Promise<Requested> {
  const all: Requested = { allowed: [], not_found: ids };
  const links = await session.host.browsers.links(undefined, activity);
  const refusals: unknown[] = [];
  for (const link of links) {
    if (!all.not_found.length) break;
    try {
      const { allowed, not_found } = Requested.parse(
        await session.sendTo(link, 'request_notebooks', { ids: all.not_found }, activity),
      );
      Object.assign(all, { allowed: [...all.allowed, ...allowed], not_found });
    } catch (error) {
      if (!hasCode(error, 'AUTH_REQUIRED', 'PERMISSION_DENIED') || refusals.push(error) === links.length) throw error;
    }
  }
  return all;
}

export const add_notebook: ServerPart<'add_notebook'> = async ({ url: id, ...about }, session, activity) => {
  const { allowed } = await requestNotebooks([id], session, activity);
  const [first] = allowed;
  if (!first)
    throw new BridgeError(
      'NOT_FOUND',
      'No signed-in account can open that notebook. Check the link, and the account; setup_auth signs in.',
    );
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
