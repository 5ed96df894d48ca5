import { invalid } from '../../../shared/errors.ts';
import { parseSyncTitle } from '../../../shared/sync-title.ts';
import { plainText } from '../../google/document.ts';
import { getNotebook } from '../../google/notebook-row.ts';
import type { Source } from '../../google/source-row.ts';
import { digestOfWords } from '../../journal/digest.ts';
import type { Change, Creation, Named, Place } from '../../journal/kind.ts';
import { playlistCaveat } from './links.ts';
import { deleteSources, getSourceBlocks } from './wire.ts';

export type SourceIntent =
  | { type: 'url'; url: string; videoId?: string; title?: string }
  | { type: 'drive'; fileId: string; title?: string }
  // Google stores Markdown without its marks, so a report has no `words` to compare.
  | { type: 'text'; title: string; words?: string }
  // It goes up under its `name`, and gets its `title` once it is ready.
  | { type: 'file'; name: string; mime: string; title?: string };

const UNFIT_DRIVE_FILE = 'Google could not read this Drive file. Download it, and add it as a file instead.';

/** A source that is being deleted is as good as gone. */
export function present(sources: Source[]): Source[] {
  return sources.filter(({ status }) => status !== 'deleting');
}

const sources = {
  noun: 'source',
  async read({ google, notebookId }: Place) {
    const { sources, limits } = await google.read(getNotebook(notebookId));
    return { things: present(sources), limit: limits.sources_per_notebook };
  },
};

/** An address without what Google may change in it. */
export function essence(url: string | undefined): string | undefined {
  return url?.replace(/^https?:\/\/(www\.)?/, '').replace(/\/?(#.*)?$/s, '');
}

export function fragmentOf(url: string): string | undefined {
  return /#(.+)/s.exec(url)?.[1];
}

/** A failed row has the URL as its title and may have nothing else. */
function addressOf({ url, title, status }: Source): string | undefined {
  return url ?? (status === 'ready' ? undefined : title);
}

const essences = new WeakMap<object, string | undefined>();

/** Kept, because each of hundreds of URLs is compared with each of hundreds of rows. */
function essenceOf(holder: object, url: string | undefined): string | undefined {
  if (!essences.has(holder)) essences.set(holder, essence(url));
  return essences.get(holder);
}

/** Google may drop a fragment. But where a row has one, it tells the pages of a single-page site apart. */
function hasOtherFragment(address: string, sent: string): boolean {
  return (fragmentOf(address) ?? fragmentOf(sent)) !== fragmentOf(sent);
}

/** Google replaces this with the file's own title, so only a failed row can have it. */
export function provisionalTitle(fileId: string): string {
  return `Drive file ${fileId}`;
}

/** The row holds the very link that was sent. */
export function holdsLink(intent: SourceIntent, source: Source): boolean {
  if (intent.type === 'drive')
    return source.driveId ? source.driveId === intent.fileId : source.title === provisionalTitle(intent.fileId);
  if (intent.type !== 'url') return false;
  return intent.videoId && source.videoId ? source.videoId === intent.videoId : addressOf(source) === intent.url;
}

function resembles(intent: SourceIntent, source: Source): boolean {
  switch (intent.type) {
    case 'url': {
      if (intent.videoId && source.videoId) return holdsLink(intent, source);
      const address = addressOf(source);
      return (
        essenceOf(source, address) === essenceOf(intent, intent.url) && !hasOtherFragment(address ?? '', intent.url)
      );
    }
    case 'drive':
      return holdsLink(intent, source);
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

/** A link gets its title from Google. */
function titleOf(intent: SourceIntent): string | undefined {
  if (intent.type === 'text') return intent.title;
  return intent.type === 'file' ? intent.name : undefined;
}

export const sourceCreation: Creation<SourceIntent, Source> & Named<'source'> = {
  ...sources,
  type: 'creation',
  name: 'source',
  subject(intent) {
    if (intent.type === 'url') return `url ${intent.videoId ?? essence(intent.url)}`;
    return intent.type === 'drive' ? `drive ${intent.fileId}` : `title ${titleOf(intent)}`;
  },
  resembles,
  async evidence(intent, source, { google, notebookId }) {
    if (holdsLink(intent, source)) return 'content';
    if (intent.type !== 'text' || !intent.words || source.status === 'failed') return 'likeness';
    if (source.status !== 'ready') return 'unreadable';
    const text = plainText(await google.read(getSourceBlocks(notebookId, source.id)));
    return (await digestOfWords(text)) === intent.words ? 'content' : 'different';
  },
  ghost(intent, source) {
    if (source.status !== 'failed' || mayRecover(intent, source)) return undefined;
    if (intent.type === 'drive') return invalid(UNFIT_DRIVE_FILE);
    if (intent.type !== 'url') return undefined;
    return invalid(
      playlistCaveat(intent.url) ??
        'Google could not fetch this URL and names no cause. Check that it opens without a sign-in, or add its text instead.',
    );
  },
  leftOut: ({ type }) => (type === 'drive' ? invalid(UNFIT_DRIVE_FILE) : undefined),
  isUnfinished: (intent, source) => intent.type === 'file' && source.status === 'pending',
  // A person who renames a synced source has taken it out of the sync.
  async standing(intent, { title }) {
    const synced = parseSyncTitle(titleOf(intent) ?? '');
    return !synced || synced.title === parseSyncTitle(title)?.title ? 'as made' : 'spent';
  },
  remove: deleteSources,
};

export const sourceDeletion: Change<{ id: string }, Source> & Named<'source-deletion'> = {
  ...sources,
  type: 'change',
  name: 'source-deletion',
  listedBy: 'list_sources',
  subject: ({ id }) => id,
  isDone: async (_intent, source) => !source,
  observe: async (_intent, { title }) => [title],
};

export const sourceRename: Change<{ id: string; title: string }, Source> & Named<'source-rename'> = {
  ...sourceDeletion,
  name: 'source-rename',
  isDone: async ({ title }, source) => source?.title === title,
};
