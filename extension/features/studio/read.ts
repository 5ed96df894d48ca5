import { poll } from '../../../shared/async.ts';
import { BridgeError, failure, hasCode, invalid, versionMismatch } from '../../../shared/errors.ts';
import { pageOf, pageOfText } from '../../../shared/paging.ts';
import { at, drift, isoTime } from '../../google/slots.ts';
import { LISTING_LAG_MS } from '../../journal/adoption.ts';
import { pushFile } from '../../link/file-transfer.ts';
import type { Handler, NotebookContext } from '../../pipeline/context.ts';
import { contentOf, filesOf, formatOf, rendererOf, textOf } from './files.ts';
import { studioWorkIn } from './listing.ts';
import { downloadMedia, mediaUrl } from './media-wire.ts';
import { type Artifact, getArtifact } from './wire.ts';

const LONGEST_WAIT_MS = 3_600_000;

/** Status and content can arrive in either order. */
function isFinished(artifact: Artifact): boolean {
  const [content = []] = Object.values(filesOf(artifact).files);
  return artifact.status === 'ready' && Boolean(at(artifact.row, ...content));
}

export async function finishedArtifact(
  known: Artifact | Pick<Artifact, 'id' | 'kind'>,
  { view, progress, signal }: NotebookContext,
): Promise<Artifact> {
  if ('row' in known && (known.note || isFinished(known))) return known;
  let lastNormalAt = Date.now();
  const look = async () => {
    const isOverdue = Date.now() - lastNormalAt > LISTING_LAG_MS;
    // Work that runs for minutes outlasts a passing fault.
    const artifact = await view.google
      .read(getArtifact(view.locked.id, known.id))
      .catch((error) =>
        hasCode(error, 'NOT_FOUND', 'UPSTREAM_UNAVAILABLE') && !isOverdue ? undefined : Promise.reject(error),
      );
    if (artifact && isFinished(artifact)) return artifact;
    if (artifact?.status === 'in_review') throw failure('artifact_in_review', { id: known.id });
    if (artifact?.status === 'failed')
      throw new BridgeError(
        'UPSTREAM_UNAVAILABLE',
        `Google failed to make the ${known.kind} ${known.id}, and gives no reason. Generate it again, under a new idempotency_key.`,
        { retryable: false, artifact_id: known.id },
      );
    if (artifact?.status === 'ready' && isOverdue) throw drift('a finished artifact without content');
    if (artifact && artifact.status !== 'ready') lastNormalAt = Date.now();
    progress({ message: `Google is making the ${known.kind}` });
    return undefined;
  };
  const artifact = await poll(look, { forMs: LONGEST_WAIT_MS, maxPauseMs: 10_000, signal });
  if (artifact) return artifact;
  throw failure('artifact_not_ready', { kind: known.kind, id: known.id });
}

export const list_artifacts: Handler<'list_artifacts'> = async ({ kind: wanted, cursor }, { view }) => {
  const rows = (await studioWorkIn(view, wanted)).map(({ id, kind, title, status, createdAt }) => ({
    id,
    kind,
    title,
    status,
    created_at: isoTime(createdAt),
  }));
  const { items, ...paging } = pageOf(rows, cursor, ({ id }) => id);
  return { artifacts: items, ...paging };
};

async function chosen(
  { artifact_id, kind }: { artifact_id?: string; kind?: string },
  { view }: NotebookContext,
): Promise<Artifact> {
  if (!artifact_id && !kind) throw failure('artifact_unnamed');
  const artifact = artifact_id
    ? (await studioWorkIn(view)).find(({ id }) => id === artifact_id)
    : (await studioWorkIn(view, kind))[0];
  if (!artifact)
    throw failure('no_artifact_of_kind', { kind, made_by: kind === 'audio' ? 'generate_audio' : 'generate_artifact' });
  if (kind && artifact.kind !== kind) throw failure('artifact_of_other_kind', { kind: artifact.kind, wanted: kind });
  return artifact;
}

export const read_artifact: Handler<'read_artifact'> = async ({ artifact_id, cursor, max_chars }, context) => {
  const listed = await chosen({ artifact_id }, context);
  if (!rendererOf(listed, 'md')) throw failure('artifact_without_text', { kind: listed.kind });
  const artifact = await finishedArtifact(listed, context);
  const text = context.scrubber.text(textOf(artifact, 'md', { unread: context.view.unread }) ?? '');
  return { artifact_id, kind: artifact.kind, title: artifact.title, ...pageOfText(text, cursor, max_chars) };
};

export const download_artifact: Handler<'download_artifact'> = async ({ handle, part, ...input }, context) => {
  if (!handle) throw versionMismatch('The server opened no file.');
  const { view, scrubber, signal } = context;
  const listed = await chosen(input, context);
  // Bad arguments are refused before the wait.
  const hasParts = formatOf(listed, input.format) === 'md' && listed.kind === 'quiz';
  if (part && !hasParts) throw invalid('Only a quiz in the format md can be saved in parts. Leave part out.');
  const artifact = await finishedArtifact(listed, context);
  const format = formatOf(artifact, input.format);
  const text = textOf(artifact, format, { part, unread: view.unread });
  const save = (file: Parameters<typeof pushFile>[1]) => pushFile(handle, file, context);
  const size = await (text === undefined
    ? downloadMedia(view.locked.account, mediaUrl(contentOf(artifact, format)), signal, save)
    : save({ chunks: [new TextEncoder().encode(scrubber.text(text))] }));
  const { id, kind, title, createdAt } = artifact;
  return { artifact_id: id, kind, title, format, size, created_at: isoTime(createdAt) };
};
