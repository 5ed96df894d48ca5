import { type NumberRange, replaceMarkers } from '../../../shared/citation-markers.ts';
import type { SourceFormat } from '../../../shared/contracts/chat.ts';
import type { Place } from '../../../shared/contracts/places.ts';
import { oneLine, shorten } from '../../../shared/text.ts';

type Source = Place & { index: number; title: string; excerpt: string };
interface CitedAnswer {
  answer: string;
  sources: Source[];
}

const [INLINE_CHARS, FOOTNOTE_CHARS] = [80, 200];
const QUOTED_PER_MARKER = 10;

function fileAndLine({ path, line, file }: Place): string {
  return `${path}${line ? `:${line}` : ''}${file === 'unchanged' ? '' : ` (${file} since the sync)`}`;
}

/** The place in a local file where there is one, and otherwise the title. */
export function originOf(source: Place & { title: string }): string {
  return oneLine(source.path ? [source, ...(source.continues ?? [])].map(fileAndLine).join(', ') : source.title);
}

function quoted(source: Source, length: number, mark = ''): string {
  const words = shorten(oneLine(source.excerpt), length);
  return words ? `${originOf(source)} — ${mark}${words}${mark}` : originOf(source);
}

function inline({ answer, sources }: CitedAnswer): string {
  const quotes = sources.map((source) => quoted(source, INLINE_CHARS));
  // The numbers are Google's own. They rise, with gaps where the answer does not use a citation.
  const positions = new Map(sources.map(({ index }, position) => [index, position]));
  const isWhole = ([from, to]: NumberRange) => positions.get(to) === (positions.get(from) ?? Number.NaN) + to - from;
  return replaceMarkers(answer, (ranges, whole) => {
    if (!ranges.every(isWhole)) return whole;
    const shown = ranges
      .flatMap(([from, to]) => {
        const first = positions.get(from) ?? 0;
        return quotes.slice(first, first + Math.min(to - from + 1, QUOTED_PER_MARKER));
      })
      .slice(0, QUOTED_PER_MARKER);
    const isCut = ranges.reduce((sum, [from, to]) => sum + to - from + 1, 0) > shown.length;
    return `(${shown.join('; ')}${isCut ? `; in all ${whole}` : ''})`;
  });
}

function footnotes({ answer, sources }: CitedAnswer): string {
  const notes = sources.map((source) => `[${source.index}] ${quoted(source, FOOTNOTE_CHARS, '"')}`);
  return notes.length ? `${answer}\n\nSources:\n${notes.join('\n')}` : answer;
}

export function withCitations(cited: CitedAnswer, format: SourceFormat): string {
  if (format === 'inline') return inline(cited);
  return format === 'footnotes' ? footnotes(cited) : cited.answer;
}
