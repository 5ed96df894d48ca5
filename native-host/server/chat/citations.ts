import type { SourceFormat } from '../../../shared/contracts/chat.ts';
import type { CitedAnswer } from '../../../shared/contracts/index.ts';
import { oneLine, shorten } from '../../../shared/text.ts';

type Source = CitedAnswer['sources'][number];

const [INLINE_CHARS, FOOTNOTE_CHARS] = [80, 200];
const QUOTED_PER_MARKER = 10;

/** Code and formulas are matched so that they can be passed over. Only the last alternative is a marker. */
const MARKER_OR_CODE = new RegExp(
  [
    /^[ \t>]*(?<fence>`{3,}(?=[^`\n]*$)|~{3,})[\s\S]*?(?:^[ \t>]*\k<fence>|(?![\s\S]))/,
    /(?<!`)(?<ticks>`{1,8})(?!`)(?:(?!\n\n)[\s\S])*?(?<!`)\k<ticks>(?!`)/,
    /\$\$[^$]+\$\$|\$(?=\S)[^$\n]+(?<=\S)\$(?!\d)/,
    /\[(?<numbers>\d{1,4}(?: ?[,–-] ?\d{1,4}){0,200})\](?!\()/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gm',
);

/** Undefined unless every number has a citation. */
function rangesIn(numbers: string, count: number): [number, number][] | undefined {
  const ranges = numbers.split(',').map((part) => part.split(/[–-]/).map(Number));
  const pairs = ranges.map(([from = 0, to = from, more]): [number, number] => [more === undefined ? from : 0, to]);
  return pairs.every(([from, to]) => from >= 1 && from <= to && to <= count) ? pairs : undefined;
}

function quoted({ title, excerpt }: Source, length: number, mark = ''): string {
  const words = shorten(oneLine(excerpt), length);
  return words ? `${oneLine(title)} — ${mark}${words}${mark}` : oneLine(title);
}

function inline({ answer, sources }: CitedAnswer): string {
  const quotes = sources.map((source) => quoted(source, INLINE_CHARS));
  return answer.replace(MARKER_OR_CODE, (whole, _fence, _ticks, numbers?: string) => {
    const ranges = numbers && rangesIn(numbers, sources.length);
    if (!ranges) return whole;
    const shown = ranges
      .flatMap(([from, to]) => quotes.slice(from - 1, Math.min(to, from - 1 + QUOTED_PER_MARKER)))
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
