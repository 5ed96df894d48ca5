import stringWidth from 'string-width';
import { inertLine, print, remark } from './terminal.ts';
import { fitted, sizeOf } from './width.ts';

const GAP = '  ';
const NARROWEST = 4;
const SHORT_ID = 8;

/** Each heading with what a row shows under it. */
export type Columns<Row> = Record<string, (row: Row) => string | number | undefined>;

/** The widest column gives way first. */
export function tableLines(cells: string[][], columns: number): string[] {
  const widths = (cells[0] ?? []).map((_, at) => Math.max(...cells.map((row) => stringWidth(row[at] ?? ''))));
  const total = () => widths.reduce((sum, width) => sum + width + GAP.length, -GAP.length);
  while (total() > columns && Math.max(...widths) > NARROWEST) {
    const widest = Math.max(...widths);
    widths[widths.lastIndexOf(widest)] = widest - 1;
  }
  return cells.map((row) =>
    row
      .map((cell, at) => fitted(cell, widths[at] ?? 0))
      .join(GAP)
      .trimEnd(),
  );
}

/** A terminal gets headings and the start of each id. A pipe gets whole values between tabs. */
export function printTable<Row extends { id: string }>(rows: Row[], columns: Columns<Row>, whenEmpty: string): void {
  const cellsOf = (row: Row) => Object.values(columns).map((cell) => inertLine(String(cell(row) ?? '')));
  if (!rows.length) remark(whenEmpty);
  else if (process.stdout.isTTY) {
    const cells = rows.map((row) => [inertLine(row.id.slice(0, SHORT_ID)), ...cellsOf(row)]);
    print(tableLines([['ID', ...Object.keys(columns)], ...cells], sizeOf(process.stdout).columns).join('\n'));
  } else print(rows.map((row) => [inertLine(row.id), ...cellsOf(row)].join('\t')).join('\n'));
}

export function dayOf(time: string | undefined): string | undefined {
  return time?.slice(0, 'YYYY-MM-DD'.length);
}
