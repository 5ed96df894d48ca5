import pLimit from 'p-limit';
import { stopsExport } from '../../../shared/contracts/export.ts';
import type { WorkerInput } from '../../../shared/contracts/index.ts';
import { BridgeError, type ErrorBody, errorBody } from '../../../shared/errors.ts';
import { markdownLine } from '../../../shared/markdown-escape.ts';
import { markdown } from '../../google/document.ts';
import { Unread } from '../../google/unread.ts';
import { pushFile } from '../../link/file-transfer.ts';
import type { Handler, NotebookContext } from '../../pipeline/context.ts';
import { notesIn } from '../notes/listing.ts';
import { getSourceBlocks } from '../sources/wire.ts';
import { contentOf, formatOf, textOf } from '../studio/files.ts';
import { studioWorkIn } from '../studio/listing.ts';
import { downloadMedia, mediaUrl } from '../studio/media-wire.ts';
import { finishedArtifact } from '../studio/read.ts';
import { notUnderstood } from './not-understood.ts';

type Wanted = WorkerInput<'export_files'>['files'][number];

const READS_AT_ONCE = 8;

/** Google is asked for nothing that the locked notebook does not list. */
function listed<T extends { id: string }>(things: T[], wanted: Wanted): T {
  const thing = things.find(({ id }) => id === wanted.id);
  if (!thing) throw new BridgeError('NOT_FOUND', 'It left the notebook during the export. Export again.');
  return thing;
}

/** Gives the size. */
async function send(wanted: Wanted, unread: Unread, context: NotebookContext): Promise<number> {
  const { view, scrubber, signal } = context;
  const save = (file: Parameters<typeof pushFile>[1]) => pushFile(wanted.handle, file, context);
  const saveText = (text: string) => save({ chunks: [new TextEncoder().encode(scrubber.text(text))] });
  const savePage = (text: string) => saveText(text.endsWith('\n') ? text : `${text}\n`);
  if (wanted.section === 'notes') return savePage(listed(await notesIn(view), wanted).content);
  if (wanted.section === 'sources') {
    const { id } = listed((await view.notebook()).sources, wanted);
    const blocks = await view.google.read(getSourceBlocks(view.locked.id, id));
    return savePage(markdown(blocks, 0, undefined, unread).text);
  }
  const artifact = await finishedArtifact(listed(await studioWorkIn(view), wanted), context);
  if (!wanted.format)
    return savePage(textOf({ ...artifact, title: markdownLine(artifact.title) }, 'md', { unread }) ?? '');
  const format = formatOf(artifact, wanted.format);
  const text = textOf(artifact, format, { unread });
  if (text !== undefined) return saveText(text);
  return downloadMedia(view.locked.account, mediaUrl(contentOf(artifact, format)), signal, save);
}

export const export_files: Handler<'export_files'> = async ({ files }, context) => {
  let stop: ErrorBody | undefined;
  async function attempt(wanted: Wanted) {
    context.signal.throwIfAborted();
    if (stop) return { error: stop };
    const unread = new Unread();
    try {
      return { size: await send(wanted, unread, context), not_understood: notUnderstood(unread) };
    } catch (thrown) {
      const error = errorBody(thrown);
      if (stopsExport(error)) stop = error;
      return { error };
    }
  }
  return { files: await pLimit(READS_AT_ONCE).map(files, attempt) };
};
