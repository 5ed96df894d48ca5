import { poll } from '../../../shared/async.ts';
import { BridgeError, failure, hasCode, invalid, versionMismatch } from '../../../shared/errors.ts';
import { pageOf, pageOfText } from '../../../shared/paging.ts';
import { STUDIO_KINDS, type StudioKind } from '../../../shared/studio-kinds.ts';
import { at, drift, isoTime } from '../../google/slots.ts';
import { LISTING_LAG_MS } from '../../journal/adoption.ts';
import { pushFile } from '../../link/file-transfer.ts';
import type { Handler, NotebookContext } from '../../pipeline/context.ts';
import { artifactsIn } from './listing.ts';
import { downloadMedia, mediaUrl } from './media-wire.ts';
import { RENDERERS } from './render.ts';
import { type Artifact, getArtifact } from './wire.ts';

const LONGEST_WAIT_MS = 3_600_000;

function kindEntry({ kind }: Pick<Artifact, 'kind'>): StudioKind {
  if (kind === 'other') throw invalid('This version cannot read that kind of Studio work. Open it in the web app.');
  return STUDIO_KINDS[kind];
}

/** Status and content can arrive in either order. */
function isFinished(artifact: Artifact): boolean {
  const [content = []] = Object.values(kindEntry(artifact).files);
  return artifact.status === 'ready' && Boolean(at(artifact.row, ...content));
}

export async function finishedArtifact(
  known: Artifact | Pick<Artifact, 'id' | 'kind'>,
  { view, progress, signal }: NotebookContext,
): Promise<Artifact> {
  if ('row' in known && isFinished(known)) return known;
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
  const rows = (await artifactsIn(view))
    .filter(({ kind }) => kind === (wanted ?? kind))
    .map(({ id, kind, title, status, createdAt }) => ({ id, kind, title, status, created_at: isoTime(createdAt) }));
  const { items, ...paging } = pageOf(rows, cursor, ({ id }) => id);
  return { artifacts: items, ...paging };
};

async function chosen(
  { artifact_id, kind }: { artifact_id?: string; kind?: string },
  { view }: NotebookContext,
): Promise<Artifact> {
  if (!artifact_id && !kind) throw failure('artifact_unnamed');
  const artifact = (await artifactsIn(view)).find((each) =>
    artifact_id ? each.id === artifact_id : each.kind === kind,
  );
  if (!artifact)
    throw failure('no_artifact_of_kind', { kind, made_by: kind === 'audio' ? 'generate_audio' : 'generate_artifact' });
  if (kind && artifact.kind !== kind) throw failure('artifact_of_other_kind', { kind: artifact.kind, wanted: kind });
  return artifact;
}

export const read_artifact: Handler<'read_artifact'> = async ({ artifact_id, cursor, max_chars }, context) => {
  const listed = await chosen({ artifact_id }, context);
  const { holds, files } = kindEntry(listed);
  if (holds === 'media') throw failure('artifact_without_text', { kind: listed.kind });
  const { kind, title, row } = await finishedArtifact(listed, context);
  const text = context.scrubber.text(RENDERERS[holds](at(row, ...(files.md ?? [])), 'md', title));
  return { artifact_id, kind, title, ...pageOfText(text, cursor, max_chars) };
};

export const download_artifact: Handler<'download_artifact'> = async ({ handle, ...input }, context) => {
  if (!handle) throw versionMismatch('The server opened no file.');
  const listed = await chosen(input, context);
  const { holds, files } = kindEntry(listed);
  const [format, place] = Object.entries(files).find(([format]) => format === (input.format ?? format)) ?? [];
  if (!format || !place) throw invalid(`The format of a ${listed.kind} is one of: ${Object.keys(files).join(', ')}.`);
  const { id, kind, title, row, createdAt } = await finishedArtifact(listed, context);
  const content = at(row, ...place);
  if (!content) throw new BridgeError('NOT_FOUND', `Google has no ${format} of this one. Leave format out.`);
  const save = (file: Parameters<typeof pushFile>[1]) => pushFile(handle, file, context);
  const size = await (holds === 'media'
    ? downloadMedia(context.view.locked.account, mediaUrl(content), context.signal, save)
    : save({ chunks: [new TextEncoder().encode(context.scrubber.text(RENDERERS[holds](content, format, title)))] }));
  return { artifact_id: id, kind, title, format, size, created_at: isoTime(createdAt) };
};
