export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** For comparing what people type: case, Unicode form and spacing do not count. */
export function fold(text: string): string {
  return oneLine(text.normalize('NFKC').toLowerCase().toUpperCase().toLowerCase());
}

/** Latin, Greek and Cyrillic accents, and Hebrew and Arabic vowel points. In other scripts a mark makes another letter. */
const ACCENTS = /[\u0300-\u036f]|[\u05b0-\u05bc]|[\u064b-\u0652]/g;

function foldForSearch(text: string): string {
  return fold(text).normalize('NFD').replace(ACCENTS, '').normalize('NFC');
}

export function matchesWords(text: string, query: string): boolean {
  const folded = foldForSearch(text);
  return foldForSearch(query)
    .split(' ')
    .every((word) => folded.includes(word));
}

/** The first `length` units or one fewer, so that no character is split. */
export function head(text: string, length: number): string {
  const splitsPair = (text.codePointAt(length - 1) ?? 0) > 0xffff;
  return text.slice(0, splitsPair ? length - 1 : length);
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${head(text, length - 1)}…`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

const UNSPACED = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar', 'Tibetan']
  .map((script) => `\\p{scx=${script}}`)
  .join('');
const MAY_BE_UNSPACED = /[\u0e00-\uffff]/;
const SPACED_WORD = /\S+/g;
let anyWord: RegExp | undefined;

/** In a script that needs no spaces, Google may take each character for a word. So does this. */
export function countWords(text: string): number {
  anyWord ??= new RegExp(`[${UNSPACED}]|[^\\s${UNSPACED}]+`, 'gu');
  const word = MAY_BE_UNSPACED.test(text) ? anyWord : SPACED_WORD;
  let count = 0;
  while (word.test(text)) count++;
  return count;
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
