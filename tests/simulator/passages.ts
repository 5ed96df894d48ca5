import { blocksOfParagraphs, paragraphsOf, textOf } from './reflow.ts';

type Stored = Parameters<typeof paragraphsOf>[0];

const CHARS_SEARCHED = 10_000;

/** The first blocks of a source, each with its offset. */
export function passagesOf(source: Stored) {
  let offset = 0;
  return paragraphsOf({ ...source, text: source.text.slice(0, CHARS_SEARCHED) }).map((paragraph) => {
    const [line, start] = [textOf(paragraph), offset];
    offset += line.length;
    return { line, start, blocks: blocksOfParagraphs([paragraph], start) };
  });
}

/** The passage that shares the most words with the question. */
export function bestPassage(source: Stored, question: string) {
  const words: string[] = question.toLowerCase().match(/\p{L}{4,}/gu) ?? [];
  const score = (line: string) => words.filter((word) => line.toLowerCase().includes(word)).length;
  return passagesOf(source).toSorted((a, b) => score(b.line) - score(a.line))[0];
}
