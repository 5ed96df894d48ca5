import { basename } from 'node:path';
import type { OfferedFile } from '../../../shared/contracts/sources.ts';
import { permittedPath } from '../../files/roots.ts';
import { isUpload, openUpload, readScreenedText, stampOf } from '../../files/source-file.ts';
import type { ServerPart } from '../session/part.ts';
import type { Session } from '../session/session.ts';

export async function withUpload<T>(
  path: string,
  session: Session,
  call: (file: OfferedFile) => Promise<T>,
): Promise<T> {
  const { read, close, ...described } = await openUpload(path);
  return session.host.transfers.offer({ read }, (handle) => call({ ...described, handle })).finally(close);
}

export const add_source: ServerPart<'add_source'> = async (input, session, activity) => {
  if (input.type !== 'file') return session.send('add_source', input, activity);
  await session.checkLock(input.notebook_id, activity, ['write']);
  const path = permittedPath(input.content.trim(), await session.roots());
  const stamp = stampOf(path);
  if (activity.trail) activity.trail.haveFilesChanged = () => stampOf(path) !== stamp;
  if (isUpload(path))
    return withUpload(path, session, (file) =>
      session.send('add_source', { ...input, content: file.name, file }, activity),
    );
  // Google refuses other extensions, so source code and the like go in as text.
  return session.send(
    'add_source',
    { ...input, type: 'text', content: await readScreenedText(path), title: input.title ?? basename(path) },
    activity,
  );
};
