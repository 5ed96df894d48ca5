import { stringify } from 'csv-stringify/browser/esm/sync';
import type { StudioKind } from '../../../shared/studio-kinds.ts';
import { jsonText, oneLine } from '../../../shared/text.ts';
import { decodeContent, type Tree } from './content-wire.ts';

type Render = (content: unknown, format: string, title: string) => string;

/** Without the BOM, Excel reads UTF-8 as a local code page. */
const BOM = '\ufeff';
const ANKI_HEADER = '#separator:Comma\n#html:false\n';

/** A cell that a spreadsheet would run as a formula gets a leading apostrophe. */
function csv(rows: string[][]): string {
  return stringify(
    rows.map((row) => row.map((cell) => cell.trim())),
    { escape_formulas: true, quoted: true },
  );
}

function page(title: string, sections: string[]): string {
  return `${[`# ${oneLine(title)}`, ...sections].join('\n\n')}\n`;
}

function outline({ name, children = [] }: Tree, depth: number): string[] {
  return [`${'  '.repeat(depth)}- ${oneLine(name)}`, ...children.flatMap((child) => outline(child, depth + 1))];
}

export const RENDERERS: Record<Exclude<StudioKind['holds'], 'media'>, Render> = {
  markdown: decodeContent.markdown,
  quiz(content, format, title) {
    const questions = decodeContent.quiz(content);
    if (format === 'json') return jsonText({ title, questions });
    return page(
      title,
      questions.flatMap(({ question, options, hint }, index) => [
        `## ${index + 1}. ${oneLine(question)}`,
        options
          .map(
            ({ text, correct, rationale }) =>
              `- [${correct ? 'x' : ' '}] ${oneLine(text)}${rationale ? `\n  - ${oneLine(rationale)}` : ''}`,
          )
          .join('\n'),
        ...(hint ? [`Hint: ${hint}`] : []),
      ]),
    );
  },
  cards(content, format, title) {
    const cards = decodeContent.cards(content);
    if (format === 'csv') return ANKI_HEADER + csv(cards.map(({ front, back }) => [front, back]));
    return format === 'json'
      ? jsonText({ title, cards })
      : page(
          title,
          cards.flatMap(({ front, back }) => [`## ${oneLine(front)}`, back]),
        );
  },
  tree(content, format) {
    const tree = decodeContent.tree(content);
    return format === 'json'
      ? jsonText(tree)
      : page(tree.name, [(tree.children ?? []).flatMap((child) => outline(child, 0)).join('\n')]);
  },
  table(content, format, title) {
    const { rows, markdown } = decodeContent.table(content);
    if (format === 'csv') return BOM + csv(rows);
    return format === 'json' ? jsonText({ title, columns: rows[0], rows: rows.slice(1) }) : page(title, [markdown]);
  },
};
