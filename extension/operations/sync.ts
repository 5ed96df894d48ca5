import { invalid } from '../../shared/errors.ts';
import { fileHeadersIn, parseSyncTitle } from '../../shared/sync-title.ts';
import { plainText } from '../notebooklm/document.ts';
import { getSourceBlocks } from '../notebooklm/sources.ts';
import type { Handler } from './context.ts';
import { fileWrite, specsWrite, textItem } from './source-items.ts';
import { addedSources } from './source-readiness.ts';

export const sync_list: Handler<'sync_list'> = async (_input, { view }) => {
  const { sources, limits } = await view.notebook();
  return {
    sources: sources
      .filter(({ status }) => status !== 'deleting')
      .sort((a, b) => (a.createdAt ?? 0) - (b.createdAt ?? 0) || a.id.localeCompare(b.id))
      .map(({ id, title, status }) => ({ id, title, status })),
    source_limit: limits.sources_per_notebook,
    word_limit: limits.words_per_source,
  };
};

export const sync_headers: Handler<'sync_headers'> = async ({ source_id }, { view }) => ({
  headers: fileHeadersIn(plainText(await view.google.read(getSourceBlocks(view.locked.id, source_id)))),
});

export const sync_add: Handler<'sync_add'> = async ({ texts, upload }, context) => {
  // Only a title that a later run can recognise earns the exemption from the freeze.
  if (![...texts, ...(upload ? [upload] : [])].every(({ title }) => parseSyncTitle(title)))
    throw invalid('That is not the title of a synced source.');
  const write = upload
    ? fileWrite(upload.file, upload.title, context)
    : specsWrite(
        context.view.locked.id,
        await Promise.all(texts.map(({ title, content }) => textItem(content, title))),
      );
  return addedSources(await context.write({ ...write, neverFrozen: true }), true, context);
};
