import stringWidth from 'string-width';

/** A terminal that does not know its size says 0. */
export function sizeOf({ columns, rows }: NodeJS.WriteStream) {
  return { columns: columns || 80, rows: rows || 24 };
}

/** Breaks a line where a terminal of that many columns would. */
export function wrapped(line: string, columns: number): string[] {
  const full: string[] = [];
  let [row, width] = ['', 0];
  for (const { segment } of new Intl.Segmenter().segment(line)) {
    const more = stringWidth(segment);
    if (row && width + more > columns) {
      full.push(row);
      [row, width] = ['', 0];
    }
    row += segment;
    width += more;
  }
  return [...full, row];
}

/** Cut or padded to exactly that many columns. */
export function fitted(text: string, columns: number): string {
  const kept = stringWidth(text) > columns ? `${wrapped(text, columns - 1)[0]}…` : text;
  return kept + ' '.repeat(Math.max(0, columns - stringWidth(kept)));
}
