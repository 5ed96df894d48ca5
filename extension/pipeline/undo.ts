import type { KindName } from '../../shared/contracts/index.ts';
import { BridgeError } from '../../shared/errors.ts';
import type { Place, Plan, Thing } from '../journal/kind.ts';
import type { Claim, Write } from '../journal/records.ts';
/** What one confirmed write did, with the present id of its object. */
export interface Undone<Intent, Before> {
  write: Write & { intent: Intent };
  id: string;
  notebook: string;
  /** What `keep` gave, and the object's claim at that time. Absent for a creation, or once it has been cleared. */
  kept?: { before: Before; claim?: Claim };
}

/** The write that takes another back, and what will not be as it was. A sentence alone says why there is none. */
export type Reversal = { plan: Plan; remark?: string } | string;

/** How a kind of write is taken back. */
export interface Undo<Intent = unknown, T extends Thing = Thing, Before = unknown> {
  kind: KindName;
  /** For a change: what is needed to put its target back. */
  keep?(target: T, place: Place): Promise<Before>;
  reverse(undone: Undone<Intent, Before>): Promise<Reversal>;
}

export const NOT_KEPT = 'What it replaced is no longer kept.';

/** A person's click stands for any grant, but never for a guess. */
export function removal<Intent, T extends Thing>(plan: Plan<Intent, T>): Plan<Intent, T> {
  return {
    ...plan,
    vouchesFor: () => true,
    async guard(target, claim, isOvertaken) {
      if (!claim?.isOurs) throw new BridgeError('CONFLICT', 'It is not known to be what the agent made, so it stays.');
      return plan.guard?.(target, claim, isOvertaken);
    },
  };
}

let undos: Undo[] = [];

/** The worker does this first, since the features that hold them import this file. */
export function provideUndos(given: Undo[]): void {
  undos = given;
}

export function undoFor(kind: string): Undo | undefined {
  return undos.find((undo) => undo.kind === kind);
}
