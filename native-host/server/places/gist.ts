/** What Google may change in a text that it stores: spacing, and whatever can be a mark of Markdown. */
const UNSTABLE = new RegExp(
  [
    /\]\((?:[^\s()]|\([^\s()]*\)){0,2000}(?: "[^"\n]{0,200}")?\)/, // A link's target
    /(?:```|~~~)[\w+#-]{1,20}(?=\s|$)/, // The language of a code block
    /(?<!\S)\d{1,9}[.)](?!\S)/, // The number of an item
    /&(?:nbsp|amp|lt|gt);/,
    /[\s\p{Cc}\p{Cf}&*_`~#<>|\\=+:![\]-]/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

/** The part of a text that is the same in a file and in Google's copy of it. */
export function gistOf(text: string): string {
  return text.replace(UNSTABLE, '');
}

/** Where the character at this offset of the gist stands in the text. */
function positionOf(text: string, offset: number): number {
  let position = offset;
  for (const { 0: dropped, index } of text.matchAll(UNSTABLE)) {
    if (index > position) break;
    position += dropped.length;
  }
  return position;
}

/** From its first character up to, but not including, `to`. */
export interface Stretch {
  from: number;
  to: number;
}

/** Moves on from a position over as many of these marks as stand next to it, whatever the spacing. */
function overMarks(text: string, start: number, marks: string[], step: 1 | -1): number {
  let reached = start;
  for (const mark of marks.filter((each) => each.trim())) {
    let next = reached + step;
    while (text[next]?.trim() === '') next += step;
    if (text[next] !== mark) break;
    reached = next;
  }
  return reached;
}

/** The lines of a stretch of the text's gist. The passage tells which marks at its ends belong to it. */
export function linesOf(text: string, { from, to }: Stretch, passage: string) {
  const before = passage.slice(0, positionOf(passage, 0));
  const after = passage.slice(positionOf(passage, gistOf(passage).length - 1) + 1);
  const lineAt = (position: number) => text.slice(0, position).split('\n').length;
  return {
    line: lineAt(overMarks(text, positionOf(text, from), [...before].reverse(), -1)),
    end_line: lineAt(overMarks(text, positionOf(text, to - 1), [...after], 1)),
  };
}

export function occurrences(text: string, part: string, most = Number.POSITIVE_INFINITY): number[] {
  const found: number[] = [];
  if (!part) return found;
  for (let at = text.indexOf(part); at >= 0 && found.length < most; at = text.indexOf(part, at + 1)) found.push(at);
  return found;
}
