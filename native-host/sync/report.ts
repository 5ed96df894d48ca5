import * as z from 'zod';
import { fileHeader, isInRange, keyInHeader, syncTitle } from '../../shared/sync-title.ts';
import type { Done } from './apply.ts';
import { isReady, type Owned, type Wanted } from './plan.ts';
import type { SyncFile } from './scan.ts';

export const OUTCOMES = ['added', 'updated', 'removed', 'unchanged', 'skipped', 'failed'] as const;
type Outcome = (typeof OUTCOMES)[number];

export const SyncCounts = z.record(z.enum(OUTCOMES), z.number());

/** Sources that are to be replaced, each bundle with the headers in its text. */
export type OldSources = Map<Owned, string[] | undefined>;

/** The keys of the files that an old source holds. A bundle's are undefined if its text did not tell. */
export function keysIn(name: string, { span }: Owned, headers: string[] | undefined): string[] | undefined {
  const keys =
    'key' in span
      ? [span.key]
      : headers?.flatMap((header) => keyInHeader(name, header) ?? []).filter((key) => isInRange(key, span));
  return keys?.length ? keys : undefined;
}

/** What became of each path. */
export class Report {
  readonly #outcomes = new Map<string, Outcome>();
  readonly #reasons = new Map<string, string>();

  constructor(
    private readonly name: string,
    private readonly old: OldSources,
  ) {}

  note(outcome: Outcome, path: string, reason?: string): void {
    this.#outcomes.set(path, outcome);
    if (reason) this.#reasons.set(path, reason);
  }

  /** Of the files in new sources, only those that really changed count as changed. */
  notePlan(files: SyncFile[], missing: Wanted[]): void {
    const { name, old } = this;
    const oldKeys = new Set([...old].flatMap(([source, headers]) => keysIn(name, source, headers) ?? []));
    const oldHeaders = new Set([...old.values()].flat());
    for (const { path } of files) this.note('unchanged', path);
    for (const { path, key, digest } of missing.flatMap(({ files }) => files)) {
      if (!oldHeaders.has(fileHeader(name, key, digest))) this.note(oldKeys.has(key) ? 'updated' : 'added', path);
    }
    for (const { key } of files) oldKeys.delete(key);
    for (const key of oldKeys) this.note('removed', key);
  }

  /** Takes back what the plan promised and the run did not do. */
  noteFailures(wanted: Wanted[], { failures, owned }: Done): void {
    const oldHeaders = new Set([...this.old.values()].flat());
    const ready = new Set(owned.filter(isReady).map(({ title }) => title));
    for (const { title, files } of wanted.filter(({ title }) => failures.has(title))) {
      for (const { path, key, digest } of files) {
        const isIntact =
          oldHeaders.has(fileHeader(this.name, key, digest)) || ready.has(syncTitle(this.name, { key }, digest));
        if (isIntact) this.note('unchanged', path);
        else this.note('failed', path, failures.get(title));
      }
    }
    for (const [source, headers] of this.old) {
      const stayed = owned.some(({ id }) => id === source.id) ? (keysIn(this.name, source, headers) ?? []) : [];
      for (const key of stayed)
        if (this.#outcomes.get(key) === 'removed')
          this.note('failed', key, failures.get(source.id) ?? 'Its old source stays for now.');
    }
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
