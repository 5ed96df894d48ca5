import pLimit from 'p-limit';
import { type ErrorBody, type ErrorCode, errorBody, hasReason } from '../../../shared/errors.ts';
import type { Activity } from '../../../shared/rpc.ts';
import { placed } from '../places/places.ts';
import type { Session } from '../session/session.ts';
import type { Cell, Outcome } from './cells.ts';

const AT_ONCE = 3;
/** Each may have spent quota, so an outage must not run through the whole batch. */
const FAULTS_IN_A_ROW = 9;
const FAULTS: ErrorCode[] = ['UPSTREAM_UNAVAILABLE', 'UPSTREAM_SCHEMA_DRIFT', 'STREAM_SEVERED', 'INTERNAL'];
const OBSTACLES: ErrorCode[] = ['BROWSER_UNAVAILABLE', 'AUTH_REQUIRED', 'SESSION_UNLOCKED', 'VERSION_MISMATCH'];

/** For all the batches of this process together. */
const inTurn = pLimit(AT_ONCE);

function stopsEveryCell(error: ErrorBody): boolean {
  return OBSTACLES.includes(error.code) || hasReason(error, 'quota_spent') || 'retry_after_seconds' in error;
}

async function ask({ question, subject }: Cell, session: Session, signal: AbortSignal): Promise<Outcome> {
  const { notebook_id, source_id, revision } = subject;
  const asked = { question, notebook_id, source_id, revision, asked_at: new Date().toISOString(), sources: [] };
  try {
    const input = { notebook_id, question, only_source: source_id };
    const quietly = { signal, progress() {} };
    const { answer, sources: traced } = await session.send('batch_ask', input, quietly);
    const sources = await placed<(typeof traced)[number]>(traced, notebook_id, session, quietly);
    return { ...asked, answer, sources };
  } catch (thrown) {
    const error = errorBody(thrown);
    // That a source says nothing on a question is a finding.
    return hasReason(error, 'answer_uncited') ? { ...asked, answer: String(error.answer) } : { ...asked, error };
  }
}

/** Fills in the cells, and gives the reason if it had to stop. Questions under way then are still waited for. */
export async function askCells(
  cells: Cell[],
  session: Session,
  { signal, progress }: Activity,
  { keep, takenOver }: { keep(outcome: Outcome): void; takenOver: AbortSignal },
): Promise<ErrorBody | undefined> {
  // Cells that failed before come last, so that they cannot hold up the rest.
  const queue = cells.toSorted((a, b) => Number(Boolean(a.outcome)) - Number(Boolean(b.outcome)));
  let stopped: ErrorBody | undefined;
  let faults = 0;
  let done = 0;

  async function fill(cell: Cell): Promise<void> {
    takenOver.throwIfAborted();
    signal.throwIfAborted();
    if (stopped) return;
    progress({ message: `Asked ${done} of ${cells.length} questions` });
    const outcome = await ask(cell, session, signal);
    const { error } = outcome;
    if (error && (signal.aborted || stopsEveryCell(error))) {
      stopped ??= error;
      return;
    }
    cell.outcome = outcome;
    keep(outcome);
    done++;
    faults = error && FAULTS.includes(error.code) ? faults + 1 : 0;
    if (faults >= FAULTS_IN_A_ROW) stopped ??= error;
  }

  async function work(): Promise<void> {
    for (let cell = queue.shift(); cell && !stopped; cell = queue.shift()) {
      await inTurn(fill, cell).catch((error) => {
        stopped ??= errorBody(error);
      });
    }
  }

  await Promise.all(Array.from({ length: AT_ONCE }, work));
  return stopped;
}
