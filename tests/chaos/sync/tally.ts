export const MUST_BE_ZERO = [
  'files left without a version',
  'foreign sources touched',
  'false reports',
  'changes by a CONFLICT',
  'wrong after a quiet run',
] as const;

/** How often the checks had something to judge. A zero above means little beside a zero here. */
export const EXERCISED = [
  'edits',
  'moves',
  'checkouts',
  'faults',
  'failing sources',
  'servers killed',
  'watchers killed',
  'browsers killed',
  'renamed by the person',
  'changes checked',
  'reports on single files',
  'reports on bundles',
  'reports by the watcher',
  'CONFLICT',
  'quiet runs',
] as const;

const OUTCOMES = ['reports with failed files', 'errors', 'quiet runs forced', 'removed on an earlier scan'] as const;
const COUNTERS = ['syncs', ...EXERCISED, ...OUTCOMES, ...MUST_BE_ZERO] as const;

export type Failure = (typeof MUST_BE_ZERO)[number];
export type Tally = Record<(typeof COUNTERS)[number], number>;

export function emptyTally(): Tally {
  return Object.fromEntries(COUNTERS.map((name) => [name, 0])) as Tally;
}
