import { basename } from 'node:path';
import { type OfferedFile, ONE_TITLE } from '../../../shared/contracts/sources.ts';
import { invalid } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { Activity } from '../../../shared/rpc.ts';
import { permittedPath } from '../../files/roots.ts';
import { isUpload, openUpload, readScreenedText, stampOf } from '../../files/source-file.ts';
import type { ServerPart } from '../session/part.ts';
import type { Session } from '../session/session.ts';
import { addEach } from './several-files.ts';

export async function withUpload<T>(
  path: string,
  session: Session,
  call: (file: OfferedFile) => Promise<T>,
): Promise<T> {
  const { read, close, ...described } = await openUpload(path);
  return session.host.transfers.offer({ read }, (handle) => call({ ...described, handle })).finally(close);
}

type Addition = Parameters<ServerPart<'add_source'>>[0];

async function addFile(input: Addition, stamps: Map<string, unknown>, session: Session, activity: Activity) {
  const path = permittedPath(input.content, await session.roots());
  stamps.set(path, stampOf(path));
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
}

export const add_source: ServerPart<'add_source'> = async (input, session, activity) => {
  if (input.type !== 'file') return session.send('add_source', input, activity);
  const { notebook_id } = await session.checkLock(input.notebook_id, activity, ['write']);
  const stamps = new Map<string, unknown>();
  if (activity.trail)
    activity.trail.haveFilesChanged = () => [...stamps].some(([path, stamp]) => stampOf(path) !== stamp);
  const paths = [...new Set(input.content.split(/\r\n?|\n/).map((line) => line.trim()))].filter(Boolean);
  if (paths.length === 1) return addFile({ ...input, content: paths.join('') }, stamps, session, activity);
  if (input.title) throw invalid(ONE_TITLE);
  if (paths.length > LIMITS.urlsPerAdd)
    throw invalid(`That is ${paths.length} paths. One call takes at most ${LIMITS.urlsPerAdd}.`);
  return addEach(paths, input.idempotency_key, activity, (content, idempotency_key, quiet) =>
    addFile({ ...input, content, notebook_id, idempotency_key }, stamps, session, quiet),
  );
};
