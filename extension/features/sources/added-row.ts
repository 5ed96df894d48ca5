import { counted, shorten } from '../../../shared/text.ts';
import type { Source } from '../../google/source-row.ts';
import type { SourceIntent } from './kinds.ts';
import { playlistCaveat } from './links.ts';

/** Error, consent and sign-in pages are seldom longer, and articles seldom shorter. */
const THIN_PAGE_WORDS = 50;

/** Google calls a link a success whatever it led to. */
function caveatOf(intent: SourceIntent, source: Source | undefined): string | undefined {
  if (intent.type !== 'url') return undefined;
  const playlist = playlistCaveat(intent.url);
  if (playlist || intent.videoId || source?.status !== 'ready') return playlist;
  if (source.words === undefined || source.words >= THIN_PAGE_WORDS) return undefined;
  return `This link gave only ${counted(source.words, 'word')}, so it may be an error or sign-in page. Read the source, and delete it if so.`;
}

/** A source as the result of an add shows it. A listing can lack one that a reply has named. */
export function addedRow(id: string, { intent, label }: { intent: SourceIntent; label: string }, source?: Source) {
  return {
    id,
    title: shorten(source?.title ?? label, 500),
    status: source?.status ?? 'unknown',
    url: source?.url,
    words: source?.words,
    warning: caveatOf(intent, source),
  };
}
