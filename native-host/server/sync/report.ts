import { type Version, versionOf } from './contents.ts';
import type { SyncFile } from './scan.ts';

/** The outcomes whose paths a result lists. It only counts the unchanged. */
export const LISTED = ['added', 'updated', 'removed', 'skipped', 'failed'] as const;
export const OUTCOMES = ['added', 'updated', 'removed', 'unchanged', 'skipped', 'failed'] as const;
type Outcome = (typeof OUTCOMES)[number];

/** A version in the notebook, and why its source is still there if it should not be. */
export interface Held extends Version {
  whyItStays?: string;
}

function byKey<Each extends Version>(versions: Each[]): Map<string, Each[]> {
  const groups = new Map<string, Each[]>();
  for (const version of versions) groups.set(version.key, [...(groups.get(version.key) ?? []), version]);
  return groups;
}

/** What became of each path. */
export class Report {
  readonly #outcomes = new Map<string, Outcome>();
  readonly #reasons = new Map<string, string>();

  note(outcome: Outcome, path: string, reason?: string): void {
    this.#outcomes.set(path, outcome);
    if (reason) this.#reasons.set(path, reason);
  }

  /** Compares what the notebook held, what it holds now and the folder. No plan or reply has a say. */
  compare(files: SyncFile[], before: Version[], after: Held[], whyMissing: (file: SyncFile) => string): void {
    const [earlier, now] = [byKey(before), byKey(after)];
    for (const file of files) {
      const { key, digest } = versionOf(file);
      const isOther = (version: Version) => version.digest !== digest;
      const [had, has = []] = [earlier.get(key), now.get(key)];
      const other = has.find(isOther);
      if (has.every(isOther)) this.note('failed', file.path, whyMissing(file));
      else if (other) this.note('failed', file.path, `Another version is in the notebook too. ${other.whyItStays}`);
      else if (!had) this.note('added', file.path);
      else this.note(had.some(isOther) ? 'updated' : 'unchanged', file.path);
      earlier.delete(key);
    }
    for (const key of earlier.keys()) {
      const [stayed] = now.get(key) ?? [];
      if (stayed) this.note('failed', key, `It is still in the notebook. ${stayed.whyItStays}`);
      else this.note('removed', key);
    }
  }

  result(maxPaths: number) {
    const paths = (outcome: Outcome) => [...this.#outcomes].flatMap(([path, each]) => (each === outcome ? path : []));
    const count = (outcome: Outcome) => paths(outcome).length;
    const counts = {
      added: count('added'),
      updated: count('updated'),
      removed: count('removed'),
      unchanged: count('unchanged'),
      skipped: count('skipped'),
      failed: count('failed'),
    };
    const shown = (outcome: Outcome) => paths(outcome).slice(0, maxPaths);
    const reasons = LISTED.flatMap(shown).flatMap((path) => {
      const reason = this.#reasons.get(path);
      return reason ? [[path, reason] as const] : [];
    });
    return {
      counts,
      added: shown('added'),
      updated: shown('updated'),
      removed: shown('removed'),
      skipped: shown('skipped'),
      failed: shown('failed'),
      reasons: Object.fromEntries(reasons),
      truncated: LISTED.some((outcome) => counts[outcome] > maxPaths)
        ? `Lists show their first ${maxPaths} paths; counts has the totals. Raise max_paths for more.`
        : undefined,
    };
  }
}
