import { isDeepStrictEqual } from 'node:util';
import type { Fields } from '../../shared/rpc.ts';

/** One result from its pages. A list that each page repeats is beside the paged one, and counts once. */
export function joinPages(pages: Fields[]): Fields {
  const whole: Fields = {};
  for (const [name, value] of pages.flatMap((page) => Object.entries(page))) {
    const sofar = whole[name];
    const goesOn = Array.isArray(sofar) && Array.isArray(value) && !isDeepStrictEqual(sofar, value);
    whole[name] = goesOn ? [...sofar, ...value] : (sofar ?? value);
  }
  return { ...whole, next_cursor: undefined };
}
