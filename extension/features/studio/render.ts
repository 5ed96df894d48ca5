import { stringify } from 'csv-stringify/browser/esm/sync';
import type { StudioKind } from '../../../shared/studio-kinds.ts';
import { jsonText, oneLine } from '../../../shared/text.ts';
import type { Unread } from '../../google/unread.ts';
import { ANKI_HEADER, ankiField } from './anki.ts';
import { decodeContent, type Tree } from './content-wire.ts';
import { QUIZ_PARTS } from './quiz-text.ts';
import { decodeCards, decodeQuiz } from './study-wire.ts';

export interface Rendering {
  unread?: Unread;
  /** Of a quiz. */
  part?: keyof typeof QUIZ_PARTS;
}

type Render = (content: unknown, format: string, title: string, rendering?: Rendering) => string;
type TextForm = Exclude<StudioKind['holds'], 'media'> | NonNullable<StudioKind['transcript']>;

/** Without the BOM, Excel reads UTF-8 as a local code page. */
const BOM = '\ufeff';

/** A cell that a spreadsheet would run as a formula gets a leading apostrophe. */
function csv(rows: string[][]): string {
  return stringify(
    rows.map((row) => row.map((cell) => cell.trim())),
    { escape_formulas: true, quoted: true },
  );
}

function page(title: string, sections: (string | undefined)[]): string {
  return `${[`# ${oneLine(title)}`, ...sections].filter(Boolean).join('\n\n')}\n`;
}

function outline({ name, children = [] }: Tree, depth: number): string[] {
  return [`${'  '.repeat(depth)}- ${oneLine(name)}`, ...children.flatMap((child) => outline(child, depth + 1))];
}

/** A CSV has no room for a key below it, so each row gets the sources that the marks in its last cell stand for. */
function withSourceTitles({ rows, key }: ReturnType<typeof decodeContent.table>): string[][] {
  const [headings, ...body] = rows;
  if (!headings || !key.length) return rows;
  const titlesFor = (cell = '') => {
    const ranges = [...cell.matchAll(/(\d+)(?:\s*[-–]\s*(\d+))?/g)];
    return key
      .filter(({ mark }) => ranges.some(([, first, last = first]) => Number(first) <= mark && mark <= Number(last)))
      .map(({ mark, title }) => `[${mark}] ${title}`)
      .join('\n');
  };
  const filled = body.map((cells) =>
    Array.from({ length: Math.max(headings.length, cells.length) }, (_, column) => cells[column] ?? ''),
  );
  return [[...headings, 'Source titles'], ...filled.map((cells) => [...cells, titlesFor(cells.at(-1))])];
}

export const RENDERERS: Record<TextForm, Render> = {
  markdown: decodeContent.markdown,
  document: (content, _format, _title, { unread } = {}) => `${decodeContent.document(content, unread)}\n`,
  quiz(content, format, title, { unread, part = 'whole' } = {}) {
    const questions = decodeQuiz(content, unread);
    if (format === 'json') return jsonText({ title, questions });
    return page(part === 'answers' ? `${title}: answers` : title, questions.flatMap(QUIZ_PARTS[part]));
  },
  cards(content, format, title, { unread } = {}) {
    const cards = decodeCards(content, unread);
    if (format === 'csv') return ANKI_HEADER + csv(cards.map(({ front, back }) => [front, back].map(ankiField)));
    if (format === 'json') return jsonText({ title, cards });
    return page(
      title,
      cards.flatMap(({ front, back }) => [`## ${oneLine(front)}`, back]),
    );
  },
  tree(content, format, _title, { unread } = {}) {
    const tree = decodeContent.tree(content, unread);
    return format === 'json'
      ? jsonText(tree)
      : page(tree.name, [(tree.children ?? []).flatMap((child) => outline(child, 0)).join('\n')]);
  },
  table(content, format, title, { unread } = {}) {
    const table = decodeContent.table(content, unread);
    if (format === 'csv') return BOM + csv(withSourceTitles(table));
    const [columns, ...rows] = table.rows;
    return format === 'json' ? jsonText({ title, columns, rows, key: table.key }) : page(title, [table.markdown]);
  },
  deck(content, _format, title, { unread } = {}) {
    const slides = decodeContent.deck(content, unread);
    return page(
      title,
      slides.flatMap(({ number, summary, text }) => [`## Slide ${number}`, summary, text]),
    );
  },
  picture(content, _format, title, { unread } = {}) {
    return page(
      title,
      decodeContent.picture(content, unread).flatMap(({ summary, text }) => [summary, text]),
    );
  },
};
