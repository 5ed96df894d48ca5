import { errorBody, hasCode } from '../../shared/errors.ts';
import { Refusal } from './failures.ts';
import { skeletonOf } from './skeleton.ts';
import type { Unread } from './unread.ts';
/** How one of Google's calls went, with nothing of its content. */
export interface Observation {
  call: string;
  notebook?: string;
  /** `ok`, or an error's code. */
  outcome: string;
  /** The status of a refusal. */
  status?: number;
  skeleton?: string;
}

/** A write can succeed by its read-back although its own reply was refused or strange. A check must still hear of that. */
export const witnesses = new Set<(observation: Observation) => void>();

/** Makes a call and tells the witnesses. `send` gives the raw reply. */
export async function witnessed<Raw, Result>(
  { id, notebook, shown = (raw) => raw }: { id: string; notebook?: string; shown?(raw: Raw): unknown },
  send: () => Promise<Raw>,
  decode: (raw: Raw) => Result,
  unread?: Unread,
): Promise<Result> {
  const tell = (rest: Omit<Observation, 'call'>) => {
    for (const witness of witnesses) witness({ call: id, notebook, ...rest });
  };
  let raw: Raw | undefined;
  try {
    raw = await send();
    const strangeBefore = unread?.times;
    const result = decode(raw);
    if (unread?.times === strangeBefore) tell({ outcome: 'ok' });
    else if (witnesses.size) tell({ outcome: 'UPSTREAM_SCHEMA_DRIFT', skeleton: skeletonOf(shown(raw)) });
    return result;
  } catch (error) {
    const skeleton = raw !== undefined && hasCode(error, 'UPSTREAM_SCHEMA_DRIFT') ? skeletonOf(shown(raw)) : undefined;
    tell({ outcome: errorBody(error).code, status: error instanceof Refusal ? error.status : undefined, skeleton });
    throw error;
  }
}
