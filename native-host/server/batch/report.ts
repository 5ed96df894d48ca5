import type { ErrorBody } from '../../../shared/errors.ts';
import { counted, shorten } from '../../../shared/text.ts';
import { cellsOf, isStale, needsAsking, statusOf, type Table } from './cells.ts';

const FAILURES_NAMED = 10;

export function reportOn(table: Table, stopped?: ErrorBody) {
  const cells = cellsOf(table);
  const counts = {
    cells: cells.length,
    answered: 0,
    uncited: 0,
    failed: 0,
    waiting: 0,
    stale: cells.filter(isStale).length,
  };
  for (const cell of cells) counts[statusOf(cell)]++;
  const failed = cells.flatMap(({ question, subject, outcome }) =>
    outcome?.error ? [{ ...outcome.error, item: `${shorten(subject.title, 80)}: ${shorten(question, 80)}` }] : [],
  );
  const to_ask = cells.filter(needsAsking).length;
  const sentences = [
    `${counted(table.questions.length, 'question')} of ${counted(table.rows.length, table.each)}:`,
    `${counts.answered} answered, ${counts.uncited} without a citation, ${counts.failed} failed, ${counts.waiting} waiting.`,
    counts.stale && `Asked before the ${table.each} changed: ${counts.stale}.`,
    to_ask && `The next run${stopped ? ' goes on from here, and' : ''} spends ${counted(to_ask, 'question')}.`,
  ];
  return {
    summary: sentences.filter(Boolean).join(' '),
    counts,
    to_ask,
    failed: failed.slice(0, FAILURES_NAMED),
    stopped,
  };
}
