import { randomUUID } from 'node:crypto';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { IncomingFile } from '../../files/incoming-file.ts';
import { permittedPath, realPath } from '../../files/roots.ts';
import type { ServerPart } from '../session/part.ts';
import type { Session } from '../session/session.ts';

export async function destinationOf(given: string | undefined, session: Session): Promise<string> {
  const roots = await session.roots();
  if (session.host.settings.overHttp) return given ? permittedPath(given, roots) : session.host.shelf.folder();
  const downloads = realPath(join(homedir(), 'Downloads'));
  return permittedPath(given ?? downloads, [...roots, downloads], downloads);
}

export const download_artifact: ServerPart<'download_artifact'> = async (
  { destination_dir, ...input },
  session,
  activity,
) => {
  const { transfers, shelf, settings } = session.host;
  await session.checkLock(input.notebook_id, activity);
  const file = new IncomingFile(await destinationOf(destination_dir, session));
  try {
    const result = await transfers.offer({ write: file.write }, (handle) =>
      session.send('download_artifact', { ...input, handle }, activity),
    );
    const file_path = await file.keep(result.size, {
      title: [input.part, result.title || result.kind].filter(Boolean).join(' '),
      id: result.artifact_id,
      extension: result.format,
    });
    if (destination_dir || !settings.overHttp) return { file_path, ...result };
    const { urlPath, expiresAt } = shelf.put(file_path);
    return { url: `${session.client.origin}${urlPath}`, expires_at: expiresAt.toISOString(), ...result };
  } finally {
    await file.tidy();
  }
};

export const download_audio: ServerPart<'download_audio'> = (input, session, activity) =>
  download_artifact({ ...input, kind: 'audio' }, session, activity);

export const generate_audio: ServerPart<'generate_audio'> = (
  { custom_prompt, idempotency_key = randomUUID(), ...input },
  session,
  activity,
) => session.send('generate_artifact', { ...input, kind: 'audio', prompt: custom_prompt, idempotency_key }, activity);
