import * as z from 'zod';
import type { Fields } from '../../shared/rpc.ts';
import { OUTCOMES, SyncCounts } from '../sync/report.ts';
import { forPerson, inertLine, print, printJson } from './terminal.ts';

/** Gives whether every file was synced. */
export function show(result: Fields, asJson: boolean, isRepeat: boolean): boolean {
  const counts = SyncCounts.parse(result.counts);
  const reasons = new Map(Object.entries(z.record(z.string(), z.string()).parse(result.reasons)));
  const listed = OUTCOMES.filter((outcome) => outcome !== 'unchanged' && !(isRepeat && outcome === 'skipped'));
  const lines = listed.flatMap((outcome) =>
    z
      .array(z.string())
      .parse(result[outcome])
      .map((path) => `${outcome.padEnd(8)} ${inertLine([path, reasons.get(path)].filter(Boolean).join(': '))}`),
  );
  const summary = `${result.dry_run ? 'Plan for' : 'Synced'} ${result.name}: ${OUTCOMES.map((outcome) => `${counts[outcome]} ${outcome}`).join(', ')}.`;
  if (asJson) printJson(result);
  else if (lines.length || !isRepeat)
    print([...(result.dry_run ? ['Dry run: nothing is changed.'] : []), ...lines, summary].join('\n'));
  if (result.warning && !asJson) print(forPerson(String(result.warning)));
  return !counts.failed;
}
