export const MUST_BE_ZERO = [
  'unreported duplicates',
  'confirmed but absent',
  'refused but present',
  "other people's content lost",
  'in the wrong account',
  'landed but not confirmed',
  'look-alikes claimed',
  'edits overwritten',
  'lost through write alone',
  'false ok',
  'repeated by a retry',
  'appended twice',
  'frozen by a throttle',
] as const;

/** How often the checks had something to judge. A zero above means little beside a zero here. */
export const EXERCISED = [
  'faults',
  'imitated',
  'look-alikes',
  'edits by the person',
  'deletions by the person',
  'patient retries',
  'late retries',
  'appends',
  'throttles',
  'allowed with write alone',
  'refused with write alone',
] as const;

const OUTCOMES = ['confirmed', 'refused', 'left unknown', 'reported duplicates'] as const;
const COUNTERS = ['writes', ...EXERCISED, ...OUTCOMES, ...MUST_BE_ZERO] as const;

export type Failure = (typeof MUST_BE_ZERO)[number];
export type Tally = Record<(typeof COUNTERS)[number], number>;

export function emptyTally(): Tally {
  return Object.fromEntries(COUNTERS.map((name) => [name, 0])) as Tally;
}
