import { judgeChange } from './judge-change.ts';
import { judgeCreation } from './judge-creation.ts';
import type { Kind } from './kind.ts';
import { isOver } from './records.ts';
import type { Look, Tracked } from './tracker.ts';

/** Moves each effect as far as one read allows, and stores it. Nothing is sent but the removal of a write's own leftovers. */
export async function judge(kind: Kind, all: Tracked[], look: Look): Promise<void> {
  const open = all.filter(({ effect }) => effect.state !== 'PREPARED' && !isOver(effect));
  const states = open.map(({ effect }) => effect.state);
  await Promise.all(
    open.map((tracked) =>
      kind.type === 'creation' ? judgeCreation(kind, tracked, look) : judgeChange(kind, tracked, look),
    ),
  );
  // Saving moves `updatedAt`, which for a confirmed effect is when it was confirmed.
  const changed = open.filter(({ effect }, index) => states[index] !== 'CONFIRMED' || effect.state !== 'CONFIRMED');
  if (changed.length) await look.store.save(changed.map(({ effect }) => effect));
}
