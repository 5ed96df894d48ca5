import { blocksOf } from './rows.ts';

/** The passage that shares the most words with the question. */
export function bestPassage({ text }: { text: string }, question: string) {
  const words: string[] = question.toLowerCase().match(/\p{L}{4,}/gu) ?? [];
  const lines = text.slice(0, 10_000).split('\n').filter(Boolean);
  const score = (line: string) => words.filter((word) => line.toLowerCase().includes(word)).length;
  const line = lines.toSorted((a, b) => score(b) - score(a))[0];
  if (!line) return undefined;
  const start = lines.slice(0, lines.indexOf(line)).join('').length;
  return { line, start, blocks: blocksOf(line, start) };
}
