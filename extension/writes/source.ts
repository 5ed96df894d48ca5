import { invalid } from '../../shared/errors.ts';
import { parseSyncTitle } from '../../shared/sync-title.ts';
import { digestOfWords } from '../journal/digest.ts';
import type { Change, Creation, Place } from '../journal/kind.ts';
import { plainText } from '../notebooklm/document.ts';
import { getNotebook } from '../notebooklm/notebooks.ts';
import { deleteSources } from '../notebooklm/source-writes.ts';
import { getSourceBlocks, type Source } from '../notebooklm/sources.ts';

export type SourceIntent =
  | { type: 'url'; url: string; videoId?: string }
  | { type: 'drive'; fileId: string }
  // Google stores Markdown without its marks, so a report has no `words` to compare.
  | { type: 'text'; title: string; words?: string }
  | { type: 'file'; name: string; mime: string };

const sources = {
  noun: 'source',
  async read({ google, notebookId }: Place) {
    const { sources, limits } = await google.read(getNotebook(notebookId));
    return { things: sources.filter(({ status }) => status !== 'deleting'), limit: limits.sources_per_notebook };
  },
};

/** What Google may change in an address without it being another page. */
function essence(url: string | undefined): string | undefined {
  return url?.replace(/^https?:\/\/(www\.)?/, '').replace(/\/?(#.*)?$/s, '');
}

const essences = new WeakMap<object, (string | undefined)[]>();

function addressesOf(holder: { url?: string; title?: string }) {
  const addresses = essences.get(holder) ?? [essence(holder.url), essence(holder.title)];
  essences.set(holder, addresses);
  return addresses;
}

function resembles(intent: SourceIntent, source: Source): boolean {
  switch (intent.type) {
    case 'url':
      // A failed row has the URL as its title and may have nothing else.
      if (intent.videoId && source.videoId) return source.videoId === intent.videoId;
      return (
        addressesOf(source)[source.url ? 0 : 1] === addressesOf(intent)[0] &&
        (source.url !== undefined || source.status !== 'ready')
      );
    case 'drive':
      return source.driveId === intent.fileId;
    case 'text':
      return source.title === intent.title && !source.driveId;
    case 'file':
      // Our bytes go only to a row whose id we know, so a row that has content is someone else's.
      return source.title === intent.name && source.status === 'pending';
  }
}

/** Audio and video can show as failed for a while and then recover. */
export function mayRecover(intent: SourceIntent, source: Source): boolean {
  return (
    source.type === 'media' ||
    source.videoId !== undefined ||
    (intent.type === 'file' && /^(audio|video)\//.test(intent.mime))
  );
}

export const sourceCreation: Creation<SourceIntent, Source> = {
  ...sources,
  type: 'creation',
  name: 'source',
  subject(intent) {
    if (intent.type === 'url') return `url ${intent.videoId ?? essence(intent.url)}`;
    return intent.type === 'drive'
      ? `drive ${intent.fileId}`
      : `title ${intent.type === 'text' ? intent.title : intent.name}`;
  },
  resembles,
  async hasContent(intent, { id, status }, { google, notebookId }) {
    if (intent.type !== 'text' || !intent.words) return true;
    if (status !== 'ready') return undefined;
    return (await digestOfWords(plainText(await google.read(getSourceBlocks(notebookId, id))))) === intent.words;
  },
  // A reserved row or a report has only its name to go by.
  isCopy: (intent, twin, own) =>
    intent.type !== 'file' &&
    (intent.type !== 'text' || Boolean(intent.words)) &&
    (intent.type !== 'url' || Boolean(intent.videoId) || twin.url === own.url),
  ghost: (intent, source) =>
    intent.type === 'url' && source.status === 'failed' && !mayRecover(intent, source)
      ? invalid(
          'Google could not fetch this URL and names no cause. Check that it opens without a sign-in, or add its text instead.',
        )
      : undefined,
  isUnfinished: (intent, source) => intent.type === 'file' && source.status === 'pending',
  // A person who renames a synced source has taken it out of the sync.
  async isAdoptable(intent, { title }) {
    const synced = parseSyncTitle(intent.type === 'text' ? intent.title : intent.type === 'file' ? intent.name : '');
    return !synced || synced.title === parseSyncTitle(title)?.title;
  },
  remove: deleteSources,
};

export const sourceDeletion: Change<{ id: string }, Source> = {
  ...sources,
  type: 'change',
  name: 'source-deletion',
  listedBy: 'list_sources',
  subject: ({ id }) => id,
  isDone: async (_intent, source) => !source,
  version: async ({ title }) => title,
  isOurs: ({ title }) => parseSyncTitle(title) !== undefined,
};
