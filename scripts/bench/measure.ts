import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export async function timed(task: () => unknown): Promise<number> {
  const start = performance.now();
  await task();
  return performance.now() - start;
}

/** Takes turns between the measures, so that a busy moment hits them all alike. The first round only warms up. */
export async function medians<Name extends string>(
  rounds: number,
  measures: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number>> {
  const entries = Object.entries<() => Promise<number>>(measures);
  const samples = entries.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, [, measure]] of entries.entries()) samples[index]?.push(await measure());
  }
  return Object.fromEntries(entries.map(([name], index) => [name, median(samples[index]?.slice(1) ?? [])])) as Record<
    Name,
    number
  >;
}

export function residentMiB(pid: number): number {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', `${pid}`], { encoding: 'utf8' })) / 1024;
}

export function table(title: string, headings: string[], rows: (string | number)[][]): void {
  const shown = (cell: string | number) =>
    typeof cell === 'string' ? cell : Number.isNaN(cell) ? '' : cell.toFixed(cell < 10 ? 2 : cell < 100 ? 1 : 0);
  const lines = [headings, headings.map(() => '-'), ...rows].map((row) => `| ${row.map(shown).join(' | ')} |`);
  console.log(`\n### ${title}\n\n${lines.join('\n')}`);
}

/** The most that a process has ever held, where the system tells; otherwise what it holds now. */
export function peakMiB(pid: number): number {
  const status = `/proc/${pid}/status`;
  return existsSync(status)
    ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync(status, 'utf8'))?.[1]) / 1024
    : residentMiB(pid);
}
