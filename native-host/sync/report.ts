import * as z from 'zod';
import { fileHeader, keyInHeader } from '../../shared/sync-title.ts';
import type { Owned, Wanted } from './plan.ts';
import type { SyncFile } from './scan.ts';

export const OUTCOMES = ['added', 'updated', 'removed', 'unchanged', 'skipped', 'failed'] as const;
type Outcome = (typeof OUTCOMES)[number];

export const SyncCounts = z.record(z.enum(OUTCOMES), z.number());

/** The keys of the files that an old source holds. A bundle's are undefined if its text did not tell. */
export function keysIn(name: string, { span }: Owned, headers: string[] | undefined): string[] | undefined {
  const keys =
    'key' in span
      ? [span.key]
      : headers
          ?.flatMap((header) => keyInHeader(name, header) ?? [])
          .filter((key) => key >= span.from && (!span.to || key < span.to));
  return keys?.length ? keys : undefined;
}

/** What became of each path. */
export class Report {
  readonly #outcomes = new Map<string, Outcome>();
  readonly #reasons = new Map<string, string>();

  note(outcome: Outcome, path: string, reason?: string): void {
    this.#outcomes.set(path, outcome);
    if (reason) this.#reasons.set(path, reason);
  }

  /** Tells, for the files of sources that are replaced, which of them really changed. */
  noteChanges(name: string, files: SyncFile[], missing: Wanted[], old: Map<Owned, string[] | undefined>): void {
    const oldKeys = new Set([...old].flatMap(([source, headers]) => keysIn(name, source, headers) ?? []));
    const oldHeaders = new Set([...old.values()].flat());
    for (const { path } of files) this.note('unchanged', path);
    for (const { path, key, digest } of missing.flatMap(({ files }) => files)) {
      if (!oldHeaders.has(fileHeader(name, key, digest))) this.note(oldKeys.has(key) ? 'updated' : 'added', path);
    }
    for (const { key } of files) oldKeys.delete(key);
    for (const key of oldKeys) this.note('removed', key);
  }

  outcomeOf(path: string): Outcome | undefined {
    return this.#outcomes.get(path);
  }

  result(maxPaths: number) {
    const all = OUTCOMES.map(
      (outcome) => [outcome, [...this.#outcomes].flatMap(([path, each]) => (each === outcome ? path : []))] as const,
    );
    const shown = all.map(([outcome, paths]) => [outcome, paths.slice(0, maxPaths)] as const);
    const reasons = shown
      .flatMap(([, paths]) => paths)
      .flatMap((path) => (this.#reasons.has(path) ? [[path, this.#reasons.get(path)]] : []));
    return {
      counts: Object.fromEntries(all.map(([outcome, paths]) => [outcome, paths.length])),
      ...Object.fromEntries(shown),
      reasons: Object.fromEntries(reasons),
      truncated: all.some(([, paths]) => paths.length > maxPaths)
        ? `Lists show their first ${maxPaths} paths; counts has the totals. Raise max_paths for more.`
        : undefined,
    };
  }
}
