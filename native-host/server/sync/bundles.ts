import type { Range } from '../../../shared/sync-title.ts';
import type { SyncFile } from './scan.ts';

/** Bundles start out this full at most, so that files can grow without a split. */
const FILL = 0.8;

export interface Bundle extends Range {
  files: SyncFile[];
}

function weightOf(files: SyncFile[]): number {
  return files.reduce((sum, { weight = 0 }) => sum + weight, 0);
}

/** The shortest folder or path that sorts after `before` and holds `after`. */
function boundary(before: SyncFile, after: SyncFile): string {
  const parts = after.key.split(/(?<=\/)/);
  return parts.map((_, depth) => parts.slice(0, depth + 1).join('')).find((prefix) => prefix > before.key) ?? after.key;
}

/** Cuts near `target`, at the shallowest change of folder there. */
function split({ from, to, files }: Bundle, target: number, most: number): Bundle[] {
  const bundles: Bundle[] = [];
  for (let start = 0, lower = from; start < files.length; ) {
    let best: { end: number; cut?: string; cost: number } = { end: files.length, cost: Number.POSITIVE_INFINITY };
    for (let end = start + 1, weight = 0; end <= files.length; end++) {
      const [last, next] = [files[end - 1], files[end]];
      weight += last?.weight ?? 0;
      const isFull = weight + (next?.weight ?? 0) > most;
      if (last && (weight >= target * FILL || isFull || !next)) {
        const cut = next && boundary(last, next);
        const cost = cut
          ? cut.split(/\/(?=.)/).length - Number(cut.endsWith('/')) / 2 + Math.abs(weight - target) / most / 2
          : 0;
        if (cost < best.cost) best = { end, cut, cost };
      }
      if (isFull) break;
    }
    bundles.push({ from: lower, to: best.cut ?? to, files: files.slice(start, best.end) });
    [start, lower] = [best.end, best.cut ?? ''];
  }
  return bundles;
}

function between(cuts: string[], files: SyncFile[]): Bundle[] {
  const bundles = cuts.map((from, index): Bundle => ({ from, to: cuts[index + 1], files: [] }));
  let index = 0;
  for (const file of files) {
    while (file.key >= (cuts[index + 1] ?? `${file.key}~`)) index++;
    bundles[index]?.files.push(file);
  }
  return bundles.filter(({ files }) => files.length);
}

/** Joins the lightest neighbours until few enough are left, or no two fit together. */
export function merged(given: Bundle[], slots: number, wordLimit: number): Bundle[] {
  const bundles = given.map((bundle) => ({ bundle, weight: weightOf(bundle.files) }));
  while (bundles.length > Math.max(slots, 1)) {
    const sums = bundles.slice(1).map(({ weight }, index) => weight + (bundles[index]?.weight ?? 0));
    const weight = sums.reduce((least, sum) => Math.min(least, sum));
    const index = sums.indexOf(weight);
    const [left, right] = [bundles[index]?.bundle, bundles[index + 1]?.bundle];
    if (weight > wordLimit || !left || !right) break;
    bundles.splice(index, 2, {
      bundle: { from: left.from, to: right.to, files: [...left.files, ...right.files] },
      weight,
    });
  }
  return bundles.map(({ bundle }) => bundle);
}

/** Ranges that the notebook has already stay as they are while they fit, so an edit changes one bundle. A first sync aims at half the free slots. */
export function bundled(files: SyncFile[], existing: Range[], slots: number, wordLimit: number): Bundle[] {
  const cuts = [...new Set(['', ...existing.flatMap(({ from, to }) => [from, to ?? ''])])].sort();
  const target = Math.min(weightOf(files) / Math.max(slots / 2, 1), wordLimit * FILL);
  const most = Math.min(target * 1.6, wordLimit * FILL);
  return between(cuts, files).flatMap((bundle) => {
    const isKept = existing.some(
      ({ from, to }) => from <= bundle.from && (!to || (bundle.to !== undefined && bundle.to <= to)),
    );
    return isKept && (weightOf(bundle.files) <= wordLimit || bundle.files.length === 1)
      ? bundle
      : split(bundle, target, most);
  });
}
