import { LIMITS } from '../../shared/limits.ts';
import { at, drift, listAt, numberAt, textAt } from './slots.ts';
import { type Unread, understood } from './unread.ts';

const HEADING_LEVELS: Record<number, number> = { 2: 1, 3: 2, 4: 1, 5: 2, 6: 3, 7: 4, 8: 5, 9: 6 };
const DEEPEST_INDENT = 12;
const BLOCK = 'block of text';
/** Paragraph, table, image, code, thinking and rule. */
const KNOWN_SLOTS = [2, 4, 5, 6, 8, 11];

function runsOf(block: unknown): unknown[] {
  return listAt('the runs of a paragraph', block, 2, 0);
}

/** The cells of a table block, each made text by `render`. */
function cellsOf(block: unknown, depth: number, render: (blocks: unknown[], depth: number) => string): string[][] {
  if (depth >= LIMITS.documentDepth) throw drift(`tables nested over ${LIMITS.documentDepth} deep`);
  return listAt('the rows of a table', block, 4, 2).map((row) =>
    listAt('the cells of a table', row, 2).map((cell) => render(listAt('a table cell', cell, 2), depth + 1)),
  );
}

export function plainCells(block: unknown): string[][] {
  return cellsOf(block, 0, plainText);
}

/** The words alone, a block to a line. Link targets, bullets and the model's thinking are not among them. */
export function plainText(blocks: unknown[], depth = 0, unread?: Unread): string {
  return understood(BLOCK, blocks, (block) => plainBlock(block, depth), unread)
    .filter(Boolean)
    .join('\n');
}

function plainBlock(block: unknown, depth: number): string {
  if (at(block, 4))
    return cellsOf(block, depth, plainText)
      .map((row) => row.join(' | '))
      .filter(Boolean)
      .join('\n');
  return (
    textAt(block, 6, 0) ??
    runsOf(block)
      .map((run) => textAt(run, 2, 0) ?? '')
      .join('')
  );
}

function backticksAround(code: string, fewest: number): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(fewest, longest + 1));
}

function markdownRun(run: unknown): string {
  const text = textAt(run, 2, 0) ?? '';
  const style = at(run, 2, 1);
  let marked = text.trim();
  if (!style || !marked) return text;
  const before = text.slice(0, text.length - text.trimStart().length);
  const after = text.slice(text.trimEnd().length);
  if (at(style, 7)) {
    const ticks = backticksAround(marked, 1);
    marked = ticks.length > 1 ? `${ticks} ${marked} ${ticks}` : ticks + marked + ticks;
  }
  if (at(style, 1)) marked = `*${marked}*`;
  if (at(style, 0)) marked = `**${marked}**`;
  const link = textAt(style, 3);
  if (link) marked = `[${marked}](${/[\s()]/.test(link) ? `<${link}>` : link})`;
  return before + marked + after;
}

function markdownParagraph(block: unknown): string {
  const text = runsOf(block).map(markdownRun).join('');
  if (!text.trim()) return '';
  const level = HEADING_LEVELS[numberAt(block, 2, 1, 1) ?? 0];
  if (level) return `${'#'.repeat(level)} ${text.trim()}`;
  const bullet = at(block, 2, 3);
  if (!bullet) return text;
  const indent = '    '.repeat(Math.min(Math.max(numberAt(bullet, 2) ?? 0, 0), DEEPEST_INDENT));
  return `${indent}${numberAt(bullet, 101) === 2 ? `${numberAt(bullet, 102) ?? 1}.` : '-'} ${text}`;
}

function markdownTable(block: unknown, depth: number): string {
  const rows = cellsOf(block, depth, (blocks, depth) =>
    markdown(blocks, depth).text.replaceAll('|', '\\|').replace(/\n+/g, '<br>'),
  );
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  if (!width) return '';
  const headings = Array.from({ length: width }, (_, column) => rows[0]?.[column] ?? '');
  return [headings, headings.map(() => '---'), ...rows.slice(1)].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

function markdownBlock(block: unknown, depth: number): string {
  if (!Array.isArray(block)) throw drift('a block of a document');
  if (at(block, 4)) return markdownTable(block, depth);
  // An image's address is signed, so it stays here.
  if (at(block, 5)) return '[image]';
  if (at(block, 11)) return '---';
  const code = textAt(block, 6, 0);
  if (code === undefined) return markdownParagraph(block);
  const fence = backticksAround(code, 3);
  return `${fence}${textAt(block, 6, 1) ?? ''}\n${code.replace(/\n$/, '')}\n${fence}`;
}

/** It covers some text, in a slot that we do not know. */
function isOfUnknownType(block: unknown): boolean {
  const hasExtent = (numberAt(block, 1) ?? 0) > (numberAt(block, 0) ?? 0);
  return (
    hasExtent &&
    Array.isArray(block) &&
    block.slice(2).some(Array.isArray) &&
    !KNOWN_SLOTS.some((slot) => at(block, slot))
  );
}

export interface Markdown {
  text: string;
  /** Where each block starts: in Google's offsets, which citations use, and in `text`. */
  starts: { google: number; text: number }[];
}

export function markdown(blocks: unknown[], depth = 0, clean = (text: string) => text, unread?: Unread): Markdown {
  const result: Markdown = { text: '', starts: [] };
  let afterBullet = false;
  const render = (block: unknown, index: number) => {
    if (isOfUnknownType(block)) unread?.note(BLOCK, `number ${index + 1}`);
    return { block, text: clean(markdownBlock(block, depth)) };
  };
  for (const { block, text } of understood(BLOCK, blocks, render, unread)) {
    if (!text) continue;
    const isBullet = at(block, 2, 3) !== undefined;
    if (result.text) result.text += afterBullet && isBullet ? '\n' : '\n\n';
    result.starts.push({ google: numberAt(block, 0) ?? 0, text: result.text.length });
    result.text += text;
    afterBullet = isBullet;
  }
  return result;
}
