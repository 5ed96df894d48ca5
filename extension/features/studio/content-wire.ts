import * as z from 'zod';
import { LIMITS } from '../../../shared/limits.ts';
import { markdown, plainCells, plainText } from '../../google/document.ts';
import { at, drift, listAt, parseJson, required, rowWith, textAt } from '../../google/slots.ts';
import { Unread, understood } from '../../google/unread.ts';

const branches = z.array(z.unknown()).nullish();
const Branch = z.object({ name: z.string(), children: branches, nodes: branches });

export interface Tree {
  name: string;
  children?: Tree[];
}

export function shaped<T>(what: string, schema: z.ZodType<T>, value: unknown): T {
  return required(what, schema.safeParse(value).data);
}

/** `path` numbers the branches that lead here. */
function treeOf(value: unknown, path: number[], unread?: Unread): Tree {
  if (path.length > LIMITS.mindMapDepth) throw drift(`a mind map over ${LIMITS.mindMapDepth} deep`);
  const { name, children, nodes } = shaped('a branch of a mind map', Branch, value);
  const known = understood(
    path.length ? `branch under branch ${path.join('.')}` : 'branch',
    children ?? nodes ?? [],
    (child, index) => treeOf(child, [...path, index + 1], unread),
    unread,
  );
  return { name, children: known.length ? known : undefined };
}

function tableOf(rows: unknown[]): unknown {
  return rowWith({ 4: rowWith({ 2: rows }) });
}

function decodeTable(document: unknown, unread?: Unread) {
  const blocks = listAt('a data table', document);
  const place = blocks.findIndex((block) => at(block, 4));
  const table = required('a data table', blocks[place]);
  const rows = understood(
    'row of a table',
    listAt('the rows of a table', table, 4, 2),
    (row) => ({ row, cells: plainCells(tableOf([row])).flat() }),
    unread,
  );
  // A strange block is counted once, in making the Markdown.
  const after = plainText(blocks.slice(place + 1), 0, unread && new Unread());
  return {
    rows: rows.map(({ cells }) => cells.map((cell) => cell.replaceAll('<br>', '\n'))),
    /** The source that each mark, such as `[1]`, stands for. */
    key: [...after.matchAll(/^\[(\d+)\] *(.*)$/gm)].map(([, mark, title = '']) => ({ mark: Number(mark), title })),
    markdown: markdown(blocks.with(place, tableOf(rows.map(({ row }) => row))), 0, undefined, unread).text,
  };
}

/** An interactive report can embed other Studio work, which becomes a line that names it. */
function withEmbeddedNamed(block: unknown): unknown {
  const id = textAt(block, 12, 0);
  return id ? rowWith({ 2: [[rowWith({ 2: [`[embedded Studio work ${id}]`] })]] }) : block;
}

/** Slides and infographics come with a summary of each picture, followed by its words. */
function decodePictures(what: string, summaryAt: number, list: unknown, unread?: Unread) {
  const decodePicture = (picture: unknown, index: number) => {
    const [summary, text] = [textAt(picture, summaryAt), textAt(picture, summaryAt + 1)];
    required(`the text of each ${what}`, summary ?? text);
    return { number: index + 1, summary, text };
  };
  return understood(what, listAt(`each ${what}`, list), decodePicture, unread);
}

export const decodeContent = {
  markdown: (text: unknown) => shaped('the text of a report', z.string(), text),
  document: (blocks: unknown, unread?: Unread) =>
    markdown(listAt('an interactive report', blocks).map(withEmbeddedNamed), 0, undefined, unread).text,
  tree: (json: unknown, unread?: Unread) =>
    treeOf(parseJson('a mind map', shaped('a mind map', z.string(), json)), [], unread),
  table: decodeTable,
  deck: (slides: unknown, unread?: Unread) => decodePictures('slide', 1, slides, unread),
  picture: (pictures: unknown, unread?: Unread) => decodePictures('infographic', 2, pictures, unread),
};
