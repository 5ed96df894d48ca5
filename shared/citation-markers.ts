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

/** Both ends are included. */
export type NumberRange = [from: number, to: number];

/** Undefined when it is no list of numbers and rising ranges. */
function rangesIn(numbers: string): NumberRange[] | undefined {
  const parts = numbers.split(',').map((part) => part.split(/[–-]/).map(Number));
  const ranges = parts.map(([from = 0, to = from]): NumberRange => [from, to]);
  return parts.every(({ length }) => length <= 2) && ranges.every(([from, to]) => from <= to) ? ranges : undefined;
}

/** Changes markers such as `[2, 5-7]` and nothing else. */
export function replaceMarkers(answer: string, replace: (ranges: NumberRange[], marker: string) => string): string {
  return answer.replace(MARKER_OR_CODE, (whole, _fence, _ticks, numbers?: string) => {
    const ranges = numbers && rangesIn(numbers);
    return ranges ? replace(ranges, whole) : whole;
  });
}

/** The citations that an answer's markers name, each under its own number. If they name none, any may back it. */
export function citedIn<Citation>(answer: string, citations: Citation[]): (Citation & { index: number })[] {
  const isNamed = new Uint8Array(citations.length + 1);
  replaceMarkers(answer, (ranges, marker) => {
    for (const [from, to] of ranges) if (from >= 1 && to <= citations.length) isNamed.fill(1, from, to + 1);
    return marker;
  });
  const numbered = citations.map((citation, position) => ({ ...citation, index: position + 1 }));
  return isNamed.includes(1) ? numbered.filter(({ index }) => isNamed[index]) : numbered;
}
