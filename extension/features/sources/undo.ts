import { BridgeError, hasCode } from '../../../shared/errors.ts';
import { shorten } from '../../../shared/text.ts';
import { plainText } from '../../google/document.ts';
import type { Source } from '../../google/source-row.ts';
import { Unread } from '../../google/unread.ts';
import type { Undo } from '../../pipeline/undo.ts';
import { NOT_KEPT, removal } from '../../pipeline/undo.ts';
import { renameOf } from './given-title.ts';
import type { SourceItem } from './items.ts';
import { driveItem, specsWrite, textItem, urlItem } from './items.ts';
import { type Labelled, sourceLabels } from './label-kinds.ts';
import { movesOf } from './labelling.ts';
import { namesOn } from './labels.ts';
import { wasTried } from './update-steps.ts';
import { getSourceBlocks } from './wire.ts';
import { deletionOf } from './write.ts';

type Before = Pick<Source, 'title' | 'type' | 'url' | 'driveId'> & { text?: string };

const DRIVE_APPS: Record<string, string> = {
  google_doc: 'document',
  google_slides: 'presentation',
  google_sheet: 'spreadsheets',
};

function linkItem({ type, url, driveId }: Before): SourceItem | undefined {
  const app = DRIVE_APPS[type];
  if (driveId && app) return driveItem(new URL(`https://docs.google.com/${app}/d/${driveId}`));
  const link = URL.parse(url ?? '');
  return link ? urlItem(link) : undefined;
}

const addition: Undo = {
  kind: 'source',
  // The copy that a refresh made is the only one left.
  reverse: async ({ id, notebook, write }) =>
    write.operation === 'update_source' ? 'A refresh cannot be undone.' : { plan: removal(deletionOf(notebook, [id])) },
};

const deletion: Undo<unknown, Source, Before> = {
  kind: 'source-deletion',
  // A read that fails stops the delete, since nothing has been kept. One that can never succeed does not.
  async keep({ id, title, type, url, driveId, isUsable }, { google, notebookId }) {
    const before = { title, type, url, driveId };
    if (linkItem(before) || !isUsable) return before;
    const text = await google.read(getSourceBlocks(notebookId, id)).then(
      (blocks) => plainText(blocks, 0, new Unread()),
      (error) =>
        hasCode(error, 'UPSTREAM_SCHEMA_DRIFT', 'INVALID_ARGUMENT', 'NOT_FOUND') ? undefined : Promise.reject(error),
    );
    return { ...before, text };
  },
  async reverse({ notebook, kept }) {
    if (!kept) return NOT_KEPT;
    const { title, type, text } = kept.before;
    const name = `“${shorten(title, 80)}”`;
    const link = linkItem(kept.before);
    if (link)
      return { plan: specsWrite(notebook, [link]), remark: `${name} was fetched anew, so it may have changed.` };
    if (!text) return `${name} had no text that could be kept.`;
    const remark =
      type === 'text'
        ? 'A source comes back as Google stored its text, without Markdown marks or blank lines.'
        : `${name} is back as text. The file itself is not kept.`;
    return { plan: specsWrite(notebook, [await textItem(text, title)]), remark };
  },
};

const rename: Undo<{ title: string }, Source, string> = {
  kind: 'source-rename',
  keep: async ({ title }) => title,
  async reverse({ id, notebook, kept, write }) {
    if (!kept) return NOT_KEPT;
    const plan = { ...renameOf(notebook, id, kept.before, write.intent.title), vouchesFor: () => true };
    const hasLabels = await wasTried({ account: write.place[0], notebookId: notebook }, write.key, 'labels');
    return { plan, remark: hasLabels ? 'The labels that were set with the title stay.' : undefined };
  },
};

const labelling: Undo<{ id: string; labels: string[] }, Labelled, string[]> = {
  kind: 'source-labels',
  keep: async ({ id, labels }) => namesOn(labels, id),
  async reverse({ id, notebook, kept, write }) {
    if (!kept) return NOT_KEPT;
    const moves = movesOf(notebook, id, kept.before);
    const plan: typeof moves = {
      ...moves,
      vouchesFor: () => true,
      async guard(target, claim, isOvertaken) {
        if (!(await sourceLabels.isDone({ ...write.intent, id }, target, [])))
          throw new BridgeError('CONFLICT', 'Its labels have been changed since, and that was kept.');
        return moves.guard?.(target, claim, isOvertaken);
      },
    };
    return { plan };
  },
};

export const SOURCE_UNDOS: Undo[] = [addition, deletion, rename, labelling];
