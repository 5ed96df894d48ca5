import { blocksOfParagraphs, paragraphsOf, textOf } from '../simulator/reflow.ts';
import type { Source } from '../simulator/state.ts';
import type { seeded } from './random.ts';

export interface Truth {
  key: string;
  line: number;
  end_line: number;
}

/** Every piece of a synced source's text, with Google's offset and the file and lines that it came from. */
function piecesIn(source: Source, name: string) {
  const isBundle = source.title.includes('…');
  let file = { key: source.title.slice(name.length + 1).replace(/ #.*/, ''), above: 0 };
  const fileOfLine = source.text.split('\n').map((text, index) => {
    const key = isBundle && text.startsWith(`=== ${name}/`) && text.slice(name.length + 5, -14);
    if (key) file = { key, above: index + 2 };
    return file;
  });
  let offset = 0;
  return paragraphsOf(source).flatMap((paragraph) => {
    let start = offset;
    offset += textOf(paragraph).length;
    return paragraph.pieces.map((piece) => {
      const { key, above } = fileOfLine[piece.line - 1]!;
      const placed = { piece, paragraph, start, key, line: piece.line - above, end_line: piece.endLine - above };
      start += piece.text.length + 1;
      return placed;
    });
  });
}

/** Passages of 2 to 12 lines, one in twenty Chinese. The truth comes from the simulator's own count of lines. */
export function seededPassages(sources: Source[], name: string, count: number, random: ReturnType<typeof seeded>) {
  const starts = sources.flatMap((source) => {
    const pieces = piecesIn(source, name);
    return pieces.map((_, index) => ({ source, pieces, index }));
  });
  const chinese = starts.filter(({ pieces, index }) => /\p{sc=Han}/u.test(pieces[index]!.piece.text));
  const passages = [];
  while (passages.length < count) {
    const { source, pieces, index } = random.pick(random.chance(0.05) ? chinese : starts);
    const run = pieces.slice(index, index + random.pick([2, 3, 5, 8, 12]));
    const inFiles = run.filter(({ line }) => line > 0);
    if (!inFiles.some(({ piece }) => /\p{L}/u.test(piece.text))) continue;
    const paragraphs = [...new Set(run.map(({ paragraph }) => paragraph))].map((paragraph) => ({
      ...paragraph,
      pieces: run.filter((each) => each.paragraph === paragraph).map(({ piece }) => piece),
    }));
    const truths = [...new Set(inFiles.map(({ key }) => key))].map((key): Truth => {
      const own = inFiles.filter((each) => each.key === key);
      return { key, line: own[0]!.line, end_line: own.at(-1)!.end_line };
    });
    const { start } = run[0]!;
    passages.push({ sourceId: source.id, start, blocks: blocksOfParagraphs(paragraphs, start), truths });
  }
  return passages;
}
