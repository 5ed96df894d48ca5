import { BridgeError } from '../../shared/errors.ts';
import { fold, matchesWords } from '../../shared/text.ts';

const SHORTEST_ID_START = 4;
const MOST_SUGGESTED = 10;

export interface Nameable {
  id: string;
  title: string;
  url?: string;
}

function linesOf(things: Nameable[]): string[] {
  return things.map(({ id, title }) => `  ${id}  ${title}`);
}

/** The one thing that a person means by an id, the start of one, a link or a whole title. */
export function theOneNamed<Thing extends Nameable>(noun: 'notebook' | 'source', given: string, all: Thing[]): Thing {
  const things = [...new Map(all.map((thing) => [thing.id, thing])).values()];
  const [wanted, link] = [fold(given), URL.parse(given.trim())?.href];
  const matches = things.filter(
    ({ id, title, url }) =>
      (wanted.length >= SHORTEST_ID_START && id.startsWith(wanted)) ||
      (wanted && fold(title) === wanted) ||
      (link && url && URL.parse(url)?.href === link),
  );
  const [match, another] = matches;
  if (match && !another) return match;
  if (match)
    throw new BridgeError('INVALID_ARGUMENT', `"${given}" fits ${matches.length} ${noun}s. Give the start of an id:`, {
      lines: linesOf(matches),
    });
  const near = things.filter(({ title }) => matchesWords(title, given)).slice(0, MOST_SUGGESTED);
  const next = near.length ? 'Did you mean:' : `The command "${noun}s" lists them.`;
  throw new BridgeError('NOT_FOUND', `No ${noun} has the id, link or whole title "${given}". ${next}`, {
    lines: linesOf(near),
  });
}
