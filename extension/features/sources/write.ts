import type { WorkerInput } from '../../../shared/contracts/index.ts';
import { invalid, versionMismatch } from '../../../shared/errors.ts';
import { shorten } from '../../../shared/text.ts';
import type { Source } from '../../google/source-row.ts';
import type { Item, Plan } from '../../journal/kind.ts';
import { failedItems, failuresOf } from '../../journal/outcome.ts';
import type { Handler, NotebookContext } from '../../pipeline/context.ts';
import { driveItem, fileWrite, type SourcePlan, specsWrite, textItem, titled, urlItem } from './items.ts';
import { sourceDeletion } from './kinds.ts';
import { driveFileOf, parseLinks } from './links.ts';
import { addedSources } from './readiness.ts';
import { deleteSources, SOURCES_PER_CALL } from './wire.ts';

type Addition = Pick<WorkerInput<'add_source'>, 'type' | 'content' | 'title' | 'file'>;

async function sourceWrite({ type, content, title, file }: Addition, context: NotebookContext): Promise<SourcePlan> {
  const notebook = context.view.locked.id;
  if (type === 'text') return specsWrite(notebook, [await textItem(content, title)]);
  if (type === 'file') {
    if (!file) throw versionMismatch('The server offered no file.');
    return fileWrite(file, title, context);
  }
  const links = parseLinks(content);
  if (type === 'drive') return specsWrite(notebook, titled(links.map(driveItem), title));
  const driveLink = links.find(driveFileOf);
  if (driveLink)
    throw invalid(`"${shorten(driveLink.href, 80)}" is a Drive link. Add it with type "drive". Nothing was added.`);
  return specsWrite(notebook, titled(links.map(urlItem), title));
}

export const add_source: Handler<'add_source'> = async (input, context) => {
  const write = await sourceWrite(input, context);
  context.progress({ message: 'Adding' });
  // Only a source that is ready can be given its title.
  const wait = input.wait_until_ready || (input.type !== 'text' && input.title !== undefined);
  return addedSources(await context.write(write), wait, context);
};

export function deletionOf(notebook: string, ids: string[]): Plan<{ id: string }, Source, Item<{ id: string }>> {
  return {
    kind: sourceDeletion,
    items: ids.map((id) => ({ intent: { id }, label: `source ${id}` })),
    perRequest: SOURCES_PER_CALL,
    async send(sender, items) {
      const batch = items.map(({ intent }) => intent.id);
      await sender.send(deleteSources(notebook, batch));
      return undefined;
    },
  };
}

export const delete_source: Handler<'delete_source'> = async ({ source_ids }, { view, write }) => {
  const { writes, report } = await write(deletionOf(view.locked.id, source_ids));
  return {
    deleted: writes.filter(({ state }) => state === 'CONFIRMED').map(({ subject }) => subject),
    failed: failedItems(failuresOf(writes)),
    ...report,
  };
};
