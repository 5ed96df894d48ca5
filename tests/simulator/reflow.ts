import MarkdownIt from 'markdown-it';

/** Words that Google keeps, with the lines (from 1) on which they were sent. */
export interface Piece {
  text: string;
  line: number;
  endLine: number;
}

export interface Paragraph {
  pieces: Piece[];
  isCode: boolean;
}

const parser = new MarkdownIt();

function piecesOf(lines: string[], first: number): Piece[] {
  return lines
    .map((text, index) => ({ text, line: first + index, endLine: first + index }))
    .filter(({ text }) => text.trim());
}

/** The recorded answers hold the same text as Markdown and as a tree. In the tree the marks are styles, or gone. */
export function withoutMarks(markdown: string): Paragraph[] {
  let lines = [0, 0];
  return parser
    .parse(markdown, {})
    .flatMap((token): Paragraph[] => {
      // A table's cell has the lines of its row.
      lines = token.map ?? lines;
      const [from = 0, to = 0] = lines;
      if (token.type === 'fence' || token.type === 'code_block')
        return [{ isCode: true, pieces: piecesOf(token.content.split('\n'), from + (token.type === 'fence' ? 2 : 1)) }];
      if (token.type !== 'inline') return [];
      const texts = (token.children ?? [])
        .map(({ type, content }) => (type.endsWith('break') ? '\n' : content))
        .join('')
        .split('\n');
      // A code span can swallow a line break.
      const isByLine = texts.length === to - from;
      const pieces = isByLine ? piecesOf(texts, from + 1) : [{ text: texts.join(' '), line: from + 1, endLine: to }];
      return [{ isCode: false, pieces }];
    })
    .filter(({ pieces }) => pieces.length);
}

/** The lines between blank ones run together. */
export function reflowed(text: string): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  let previous = -1;
  for (const piece of piecesOf(
    text.split('\n').map((line) => line.trim()),
    1,
  )) {
    if (piece.line > previous + 1) paragraphs.push({ isCode: false, pieces: [] });
    paragraphs.at(-1)?.pieces.push(piece);
    previous = piece.line;
  }
  return paragraphs;
}

export function textOf({ pieces, isCode }: Paragraph): string {
  return pieces.map(({ text }) => text).join(isCode ? '\n' : ' ');
}

/** Offsets run on with no newline between blocks. */
export function blocksOfParagraphs(paragraphs: Paragraph[], start = 0): unknown[] {
  let offset = start;
  return paragraphs.map((paragraph) => {
    const text = textOf(paragraph);
    const [from, to] = [offset, offset + text.length];
    offset = to;
    return paragraph.isCode ? [from, to, null, null, null, null, [text, '']] : [from, to, [[[from, to, [text]]]]];
  });
}

const MARKDOWN = 8;

/** What a request brought is reflowed. What a test put in a notebook is Google's text already, a block to a line. */
export function paragraphsOf({ text, type, by }: { text: string; type?: number; by?: string }): Paragraph[] {
  if (type === MARKDOWN) return withoutMarks(text);
  return by ? reflowed(text) : piecesOf(text.split('\n'), 1).map((piece) => ({ isCode: false, pieces: [piece] }));
}
