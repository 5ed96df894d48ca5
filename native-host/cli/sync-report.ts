import type { Result } from '../../shared/contracts/index.ts';
import { personText } from '../../shared/errors.ts';
import { LISTED, OUTCOMES } from '../server/sync/report.ts';
import { inertLine, print, printJson } from './terminal.ts';

const SHARING: Record<string, string> = {
  shared: 'This notebook is shared: the people in it can read these files.',
  public: 'This notebook is public: anyone with its link can read these files.',
  unknown: 'Whether this notebook is shared could not be checked.',
};

/** Gives whether every file was synced. */
export function show(result: Result<'sync_folder'>, asJson: boolean, isRepeat: boolean): boolean {
  const { counts, leftovers = [] } = result;
  const reasons = new Map(Object.entries(result.reasons));
  const line = (outcome: string, path: string, reason?: string) =>
    `${outcome.padEnd(8)} ${inertLine(reason ? `${path}: ${reason}` : path)}`;
  const changes = LISTED.filter((outcome) => !(isRepeat && outcome === 'skipped')).flatMap((outcome) =>
    result[outcome].map((path) => line(outcome, path, reasons.get(path))),
  );
  const lines = [
    result.dry_run && `Dry run: ${inertLine(result.summary)}. Nothing is changed.`,
    ...changes,
    ...leftovers.map(({ title, reason }) => line('left', title, reason)),
    `${result.dry_run ? 'Plan for' : 'Synced'} ${inertLine(result.name)}: ${OUTCOMES.map((outcome) => `${counts[outcome]} ${outcome}`).join(', ')}.`,
    result.sharing && SHARING[result.sharing],
    result.refusal && inertLine(personText(result.refusal)),
  ];
  if (asJson) printJson(result);
  else if (changes.length || !isRepeat) print(lines.filter(Boolean).join('\n'));
  return !counts.failed;
}
