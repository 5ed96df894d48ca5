import { LIMITS } from '../../../shared/limits.ts';
import type { WriteCall } from '../../google/batchexecute.ts';
import { CTX } from '../../google/batchexecute.ts';
import type { Note } from '../../google/note-row.ts';
import { decodeNote } from '../../google/note-row.ts';
import { at, drift, listAt, numberAt, rowWith, textAt } from '../../google/slots.ts';

// The web app fills in an answer's tree before it saves it. Whether Google takes it as it came is unknown, so we do the same.

function filledRun(run: unknown): unknown[] {
  const style = at(run, 2, 1);
  const flag = (slot: number) => Number(Boolean(at(style, slot)));
  const filled = [flag(0), flag(1), flag(2), textAt(style, 3) ?? null, null, null, null, flag(7), 0];
  return rowWith({ 0: at(run, 0), 1: at(run, 1), 2: [textAt(run, 2, 0) ?? '', filled] });
}

function filledTable(table: unknown, depth: number): unknown[] {
  const withLast = (row: unknown, last: unknown[]) => rowWith({ 0: at(row, 0), 1: at(row, 1), 2: last });
  const cellOf = (cell: unknown) => withLast(cell, filledBlocks(listAt('a table cell', cell, 2), depth + 1));
  const rowOf = (row: unknown) => withLast(row, listAt('the cells of a table', row, 2).map(cellOf));
  return withLast(table, listAt('the rows of a table', table, 2).map(rowOf));
}

function filledBlock(block: unknown, depth: number): unknown {
  const span = { 0: at(block, 0), 1: at(block, 1) };
  if (at(block, 4)) return rowWith({ ...span, 4: filledTable(at(block, 4), depth) });
  const paragraph = at(block, 2);
  if (!paragraph) return block;
  const runs = listAt('the runs of a paragraph', paragraph, 0).map(filledRun);
  const bullet = at(paragraph, 3) ? { 3: [null, null, numberAt(paragraph, 3, 2) ?? 0] } : {};
  return rowWith({ ...span, 2: rowWith({ 0: runs, 1: at(paragraph, 1) ?? [null, 1], ...bullet }) });
}

function filledBlocks(blocks: unknown[], depth = 0): unknown[] {
  if (depth >= LIMITS.documentDepth) throw drift(`tables nested over ${LIMITS.documentDepth} deep`);
  const isThinking = (block: unknown) => at(block, 8) !== undefined;
  return blocks.filter((block) => !isThinking(block)).map((block) => filledBlock(block, depth));
}

function passageOf(citation: unknown): unknown[] {
  const blocks = filledBlocks(listAt('the excerpt of a citation', citation, 1, 4, 0));
  return rowWith({ 3: at(citation, 1, 3), 4: [blocks], 5: at(citation, 1, 5), 6: at(citation, 0) });
}

/** It is new in every answer, so a note that holds it was made from that very one. */
export function firstCitationId(document: unknown): string | undefined {
  return textAt(document, 3, 0, 0, 0);
}

export function saveAnswer(
  notebook: string,
  title: string,
  { text, document }: { text: string; document: unknown },
  asSource: boolean,
): WriteCall<Note> {
  const cited = listAt('the citations', document, 3);
  const passages = cited.map(passageOf);
  const body = [filledBlocks(listAt('the blocks of an answer', document, 0, 0)), at(document, 0, 1) ?? null];
  const tree = [body, null, null, cited.map((citation, index) => [at(citation, 0), passages[index]]), 1];
  return {
    id: 'CYK0Xb',
    writes: true,
    notebook,
    params: [notebook, text, asSource ? rowWith({ 0: 2, 6: 1 }) : [2], passages, title, tree, CTX],
    decode: (result) => decodeNote(at(result, 0)),
  };
}
