import * as z from 'zod';
import type { WorkerInput } from '../../../shared/contracts/index.ts';
import { BridgeError, invalid } from '../../../shared/errors.ts';
import { fileHeadersIn, parseSyncTitle } from '../../../shared/sync-title.ts';
import { plainText } from '../../google/document.ts';
import { getNotebook } from '../../google/notebook-row.ts';
import { getSharing } from '../../google/sharing.ts';
import { numberAt } from '../../google/slots.ts';
import type { Source } from '../../google/source-row.ts';
import { keyOf } from '../../journal/kind.ts';
import { AllFailed, type Failure, failuresOf } from '../../journal/outcome.ts';
import type { Write } from '../../journal/records.ts';
import type { Handler, NotebookContext } from '../../pipeline/context.ts';
import { openJournal } from '../../pipeline/open-journal.ts';
import { fileWrite, type SourceItem, type SourcePlan, specsWrite, textItem } from '../sources/items.ts';
import { present, sourceRename } from '../sources/kinds.ts';
import { processed } from '../sources/readiness.ts';
import { getSourceBlocks, renameSource } from '../sources/wire.ts';
import { deletionOf } from '../sources/write.ts';

const Titled = z.object({ title: z.string() });

export const sync_list: Handler<'sync_list'> = async (_input, { view, place }) => {
  const { store } = await openJournal();
  const [{ sources, limits }, claims] = await Promise.all([
    // A sync acts on this listing, so it must be understood whole.
    place.google.read(getNotebook(view.locked.id)),
    store.claimsIn(keyOf(place)),
  ]);
  const ours = new Map(claims.filter(({ isOurs }) => isOurs).map((claim) => [claim.objectId, claim]));
  return {
    sources: present(sources)
      .sort((a, b) => (a.createdAt ?? 0) - (b.createdAt ?? 0))
      .map(({ id, title, status }) => ({
        id,
        title,
        status,
        is_ours: ours.has(id),
        made_as: Titled.safeParse(ours.get(id)?.wrote).data?.title,
      })),
    source_limit: limits.sources_per_notebook,
    word_limit: limits.words_per_source,
  };
};

export const sync_headers: Handler<'sync_headers'> = async ({ source_id }, { view }) => ({
  headers: fileHeadersIn(plainText(await view.google.read(getSourceBlocks(view.locked.id, source_id)))),
});

export const sync_text: Handler<'sync_text'> = async ({ source_id }, { view }) => {
  const blocks = await view.google.read(getSourceBlocks(view.locked.id, source_id));
  return { blocks: blocks.map((block) => ({ start: numberAt(block, 0) ?? 0, text: plainText([block]) })) };
};

export const check_sharing: Handler<'check_sharing'> = async (_input, { view }) => ({
  sharing: await view.google.read(getSharing(view.locked.id)),
});

/** A sync goes on after an item has failed, also when it was the only one. */
async function failedOf(writing: Promise<Failure[]>, subjectOf: (write: Write) => string) {
  const failures = await writing.catch((error) =>
    error instanceof AllFailed ? error.failures : Promise.reject(error),
  );
  return { failed: failures.map(({ write, error }) => ({ subject: subjectOf(write), error })) };
}

function newerThan(after: string | undefined, item: SourceItem): SourceItem {
  return after ? { ...item, identity: [item.identity, after] } : item;
}

async function additionOf({ texts, upload }: WorkerInput<'sync_add'>, context: NotebookContext): Promise<SourcePlan> {
  if (upload) {
    const plan = fileWrite(upload.file, upload.title, context);
    return { ...plan, items: plan.items.map((item) => newerThan(upload.after, item)) };
  }
  const items = texts.map(async ({ title, content, after }) => newerThan(after, await textItem(content, title)));
  return specsWrite(context.view.locked.id, await Promise.all(items));
}

export const sync_add: Handler<'sync_add'> = async (input, context) => {
  const { texts, upload } = input;
  // Only a title that a later run can recognise earns the exemption from the freeze.
  if (!(upload ? [upload] : texts).every(({ title }) => parseSyncTitle(title)?.isProven))
    throw invalid('That is not the title of a synced source.');
  const adding = context
    .write({ ...(await additionOf(input, context)), neverFrozen: true })
    .then(async (outcome) => (await processed(outcome, true, context)).failures);
  return failedOf(adding, ({ intent }) => upload?.title ?? Titled.parse(intent).title);
};

/** Whoever renames a synced source takes it out of the sync, at whatever moment. */
function requireAsListed(sources: { id: string; title: string }[], target: Source): void {
  const listed = sources.find(({ id }) => id === target.id);
  if (listed?.title === parseSyncTitle(target.title)?.title) return;
  throw new BridgeError('CONFLICT', `The source ${target.id} was renamed during the sync, and is left alone.`);
}

export const sync_retitle: Handler<'sync_retitle'> = async ({ sources }, { view, write }) => {
  await write({
    kind: sourceRename,
    items: sources.map((intent) => ({ intent, label: intent.title })),
    // The title gains its check and nothing else, and the server has matched it with a file or the journal.
    vouchesFor: () => true,
    async guard(target) {
      requireAsListed(sources, target);
      return { isEdited: false };
    },
    async send(sender, items) {
      for (const { intent } of items) await sender.send(renameSource(view.locked.id, intent.id, intent.title));
      return undefined;
    },
  });
  return {};
};

export const sync_remove: Handler<'sync_remove'> = ({ sources }, { view, write }) => {
  const ids = sources.map(({ id }) => id);
  const removing = write({
    ...deletionOf(view.locked.id, ids),
    vouchesFor: ({ title }) => parseSyncTitle(title)?.isProven === true,
    guard: async (target) => void requireAsListed(sources, target),
  });
  return failedOf(
    removing.then(({ writes }) => failuresOf(writes)),
    ({ subject }) => subject,
  );
};
