import { BridgeError, errorBody } from '../../../shared/errors.ts';
import type { Source } from '../../google/source-row.ts';
import type { Write } from '../../journal/records.ts';
import { thingWithId } from '../../journal/sighting.ts';
import type { NotebookContext } from '../../pipeline/context.ts';
import { openJournal } from '../../pipeline/open-journal.ts';
import { type SourceIntent, sourceRename } from './kinds.ts';
import { renameSource } from './wire.ts';

/** A write of its own, so that it is read back, and a retry of the add can make up for it. */
async function rename(source: Source, title: string, { operation }: Write, { place, receipt }: NotebookContext) {
  const { id } = source;
  const journal = await openJournal();
  const { writes, listing } = await journal.run(place, operation, crypto.randomUUID(), {
    kind: sourceRename,
    items: [{ intent: { id, title }, label: title }],
    async guard(target) {
      if (target.title !== source.title && target.title !== title)
        throw new BridgeError('CONFLICT', 'Someone renamed it meanwhile, and that was kept.');
      return { isEdited: false };
    },
    send: (sender) => sender.send(renameSource(place.notebookId, id, title)).then(() => undefined),
  });
  receipt.writes.push(...writes.map((write) => write.id));
  return thingWithId(listing, id);
}

/** Google ignores a rename until an upload is ready. The file has landed whatever becomes of it, so a fault is a warning. */
export async function withItsTitle(
  write: Write,
  source: Source | undefined,
  context: NotebookContext,
): Promise<{ source?: Source; warning?: string }> {
  const intent = write.intent as SourceIntent;
  if (intent.type !== 'file' || !intent.title || intent.title === intent.name) return { source };
  // Any other title is a person's choice.
  if (source?.title !== intent.name) return { source };
  const untitled = (cause: string) => ({
    source,
    warning: `The file was added, but its title is not set. ${cause} The same call, made again, sets it and adds nothing.`,
  });
  if (source.status !== 'ready') return untitled('It is not ready yet.');
  return rename(source, intent.title, write, context).then(
    (renamed) => ({ source: renamed }),
    (error) => untitled(`The rename failed with ${errorBody(error).code}.`),
  );
}
