import { hasCode } from '../../../shared/errors.ts';
import { shorten } from '../../../shared/text.ts';
import { plainText } from '../../google/document.ts';
import type { Source } from '../../google/source-row.ts';
import { Unread } from '../../google/unread.ts';
import type { Undo } from '../../pipeline/undo.ts';
import { NOT_KEPT, removal } from '../../pipeline/undo.ts';
import type { SourceItem } from './items.ts';
import { driveItem, specsWrite, textItem, urlItem } from './items.ts';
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
  reverse: async ({ id, notebook }) => ({ plan: removal(deletionOf(notebook, [id])) }),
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

export const SOURCE_UNDOS: Undo[] = [addition, deletion];
