import { BridgeError, errorBody, invalid } from '../../../shared/errors.ts';
import type { Source } from '../../google/source-row.ts';
import type { Plan } from '../../journal/kind.ts';
import type { Write } from '../../journal/records.ts';
import { thingWithId } from '../../journal/sighting.ts';
import type { NotebookContext } from '../../pipeline/context.ts';
import { openJournal } from '../../pipeline/open-journal.ts';
import { NO_EDIT } from './changeable.ts';
import { writerUnder } from './further-write.ts';
import { type SourceIntent, sourceRename } from './kinds.ts';
import { renameSource } from './wire.ts';

/** With `from`, a title that someone else has given meanwhile is kept. */
export function renameOf(
  notebook: string,
  id: string,
  title: string,
  from?: string,
): Plan<{ id: string; title: string }, Source> {
  return {
    kind: sourceRename,
    items: [{ intent: { id, title }, label: title }],
    async guard(target) {
      if (!target.isUsable)
        throw invalid(`That source is ${target.status}, and Google renames only one that is ready.`);
      if (from !== undefined && target.title !== from && target.title !== title)
        throw new BridgeError('CONFLICT', 'Someone renamed it meanwhile, and that was kept.');
      return NO_EDIT;
    },
    send: (sender) => sender.send(renameSource(notebook, id, title)).then(() => undefined),
  };
}

/**
 * Google titles a link or an upload itself, and ignores a rename until it is ready. The rename is a write of its own,
 * so that a retry of the add can make up for it. The source has landed whatever becomes of it, so a fault is a warning.
 */
export async function withItsTitle(
  write: Write,
  source: Source | undefined,
  context: NotebookContext,
): Promise<{ source?: Source; warning?: string }> {
  const { place } = context;
  const intent = write.intent as SourceIntent;
  if (!source || intent.type === 'text' || !intent.title || intent.title === source.title) return { source };
  const key = `title of ${source.id}`;
  const [earlier] = await (await openJournal()).earlier(place, key);
  const googles = intent.type === 'file' ? intent.name : (earlier?.before[0] ?? source.title);
  // Any other title is a person's choice.
  if (source.title !== googles) return { source };
  const untitled = (cause: string) => ({
    source,
    warning: `It was added, but its title is not set. ${cause} The same call, made again, sets it and adds nothing.`,
  });
  if (source.status !== 'ready') return untitled('It is not ready yet.');
  return writerUnder(
    write.operation,
    key,
    context,
  )(renameOf(place.notebookId, source.id, intent.title, googles)).then(
    ({ listing }) => ({ source: thingWithId(listing, source.id) }),
    (error) => untitled(`The rename failed with ${errorBody(error).code}.`),
  );
}
