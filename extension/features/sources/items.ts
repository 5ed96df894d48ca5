import { type OfferedFile, ONE_TITLE } from '../../../shared/contracts/sources.ts';
import { invalid } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { countWords, shorten } from '../../../shared/text.ts';
import type { WriteCall } from '../../google/batchexecute.ts';
import type { Source } from '../../google/source-row.ts';
import { digestOfWords } from '../../journal/digest.ts';
import type { Item, Plan } from '../../journal/kind.ts';
import { pullFile } from '../../link/file-transfer.ts';
import type { NotebookContext } from '../../pipeline/context.ts';
import { holdsLink, provisionalTitle, type SourceIntent, sourceCreation } from './kinds.ts';
import { driveFileOf, videoIdOf } from './links.ts';
import { addSources, registerFile, SOURCES_PER_CALL, sourceSpec } from './wire.ts';

export interface SourceItem extends Item<SourceIntent> {
  spec?: unknown[];
}
export type SourcePlan = Plan<SourceIntent, Source, SourceItem>;

export async function textItem(text: string, given: string | undefined): Promise<SourceItem> {
  if (countWords(text) > LIMITS.sourceWords)
    throw invalid(`A source holds at most ${LIMITS.sourceWords} words. Split the text.`);
  const title = given ?? shorten(/\S.*/.exec(text)?.[0].trim() ?? '', 80);
  return {
    intent: { type: 'text', title, words: await digestOfWords(text) },
    identity: ['text', title, text],
    label: title,
    spec: sourceSpec.text(title, text),
  };
}

export function urlItem(url: URL): SourceItem {
  const videoId = videoIdOf(url);
  const spec = videoId ? sourceSpec.youtube(url.href) : sourceSpec.url(url.href);
  return {
    intent: { type: 'url', url: url.href, videoId },
    identity: ['url', videoId ?? url.href],
    label: url.href,
    spec,
  };
}

export function driveItem(url: URL): SourceItem {
  const file = driveFileOf(url);
  if (!file)
    throw invalid(
      `"${shorten(url.href, 80)}" is not a link to one Google Doc, Slides, Sheet or Drive file. Copy the link from its Share dialog.`,
    );
  const spec = sourceSpec.drive(file.fileId, file.mime, provisionalTitle(file.fileId));
  return { intent: { type: 'drive', fileId: file.fileId }, label: url.href, spec };
}

export function titled(items: SourceItem[], title: string | undefined): SourceItem[] {
  if (title === undefined) return items;
  if (items.length > 1) throw invalid(ONE_TITLE);
  return items.map((item) => ({
    ...item,
    intent: { ...item.intent, title },
    identity: [item.identity ?? item.intent, title],
  }));
}

/** The reply keeps the order of the items but leaves out failures, and Google may have rewritten an address. */
function pairUp(items: SourceItem[], rows: Source[]): (Source | undefined)[] {
  if (rows.length === items.length) return rows;
  const left = new Set(rows);
  function take(intent: SourceIntent, fits: typeof holdsLink): Source | undefined {
    const row = [...left].find((row) => fits(intent, row));
    if (row) left.delete(row);
    return row;
  }
  const exact = items.map(({ intent }) => take(intent, holdsLink));
  return items.map(({ intent }, index) => exact[index] ?? take(intent, sourceCreation.resembles));
}

export function specsWrite(
  notebook: string,
  all: SourceItem[],
  call = (specs: unknown[]): WriteCall<Source[]> => addSources(notebook, specs),
): SourcePlan {
  const distinct = new Map(
    all.map((item) => [item.intent.type === 'text' ? item : JSON.stringify(item.identity ?? item.intent), item]),
  );
  return {
    kind: sourceCreation,
    items: [...distinct.values()],
    perRequest: SOURCES_PER_CALL,
    send: async (sender, items) => pairUp(items, await sender.send(call(items.map(({ spec }) => spec)))),
  };
}

export function fileWrite(file: OfferedFile, title: string | undefined, context: NotebookContext): SourcePlan {
  const notebook = context.view.locked.id;
  const { name, mime } = file;
  let bytes = new Blob();
  return {
    kind: sourceCreation,
    items: [
      {
        intent: { type: 'file', name, mime, title },
        identity: ['file', name, title, file.sha256],
        label: title ?? name,
      },
    ],
    async prepare() {
      bytes = await pullFile(file, context);
    },
    send: async (sender) => [await sender.send(registerFile(notebook, name))],
    async finish(sender, _item, { id }) {
      context.progress({ message: `Uploading ${name}` });
      await sender.upload({ notebook, sourceId: id, name, mime, bytes });
      return undefined;
    },
  };
}
