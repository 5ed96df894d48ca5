import type { ServerPart } from '../session/part.ts';
export const request_access: ServerPart<'request_access'> = async (input, session, activity) => {
  await session.noticeRelease(activity);
  const { link, result } = await session.sendToFirstAble('request_access', input, activity);
  const { token, ...granted } = result;
  await session.takeLock(link, token);
  if (input.to === 'read') for (const { id } of granted.notebooks) session.lent.add(id);
  return granted;
};
