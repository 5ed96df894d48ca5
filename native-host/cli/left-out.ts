import { printLine } from './terminal.ts';

/** The sources that were not ready. */
export function printLeftOut({ left_out = [] }: { left_out?: { title: string; status: string }[] }): void {
  for (const { title, status } of left_out) printLine(`Left out: ${title} (${status})`);
}
