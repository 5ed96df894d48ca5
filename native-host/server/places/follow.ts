import { occurrences, type Stretch } from './gist.ts';

const LEAST_CONTEXT = 16;

/** Where a stretch of one version of a text stands in another. Nothing if it is gone, or if a twin might be taken for it. */
export function follow(then: string, now: string, { from, to }: Stretch): Stretch | undefined {
  if (then === now) return { from, to };
  const passage = then.slice(from, to);
  const [earlier, present] = [occurrences(then, passage), occurrences(now, passage)];
  const startingAt = (start: number) => ({ from: start, to: start + passage.length });
  const sameInOrder = earlier.length === present.length ? present[earlier.indexOf(from)] : undefined;
  if (!present.length) return undefined;
  if (earlier.length === 1 && sameInOrder !== undefined) return startingAt(sameInOrder);

  /** Where it stands now, if so much text around it tells it from its twins in both versions. */
  function between(before: number, after: number): number | undefined {
    const start = Math.max(from - before, 0);
    const context = then.slice(start, to + after);
    const [only, another] = occurrences(now, context, 2);
    if (only === undefined || another !== undefined || occurrences(then, context, 2).length > 1) return undefined;
    return only + from - start;
  }

  for (let width = LEAST_CONTEXT; width < then.length * 2; width *= 2) {
    // One side alone proves less, since a deletion can bring a twin up against it.
    if (sameInOrder !== undefined && [between(width, 0), between(0, width)].includes(sameInOrder))
      return startingAt(sameInOrder);
    const start = from > 0 && to < then.length ? between(width, width) : undefined;
    if (start !== undefined) return startingAt(start);
  }
  return undefined;
}
