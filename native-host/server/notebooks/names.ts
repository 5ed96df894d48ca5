import { distance } from 'fastest-levenshtein';
import { messageOf } from '../../../shared/errors.ts';
import { fold, matchesWords } from '../../../shared/text.ts';
import type { About } from '../../files/library.ts';
import { libraryPath, readLibrary } from '../../files/library.ts';

const SUGGESTED = 3;

type Known = { id: string; account: string } & Partial<About>;

/** The notebook that has this name or slug in the library, if just one has. */
export function idByAlias(notebooks: Known[], wanted: string): string | undefined {
  const matching = withLibrary(notebooks).notebooks.filter(({ name, slug }) =>
    [name, slug].some((alias) => alias && fold(alias) === fold(wanted)),
  );
  const [id, other] = new Set(matching.map(({ id }) => id));
  return other ? undefined : id;
}

/** The titles that hold the words, or are a slip of the hand away. Nearest first. */
export function nearMisses(titles: string[], wanted: string): string[] {
  const gap = (title: string) => distance(fold(title), fold(wanted));
  return [...new Set(titles)]
    .filter((title) => matchesWords(title, wanted) || gap(title) <= Math.ceil(wanted.length / 4))
    .sort((a, b) => gap(a) - gap(b))
    .slice(0, SUGGESTED);
}

export function withLibrary<Notebook extends Known>(notebooks: Notebook[]) {
  const described = new Map<string, About>();
  let library_problem: string | undefined;
  for (const account of new Set(notebooks.map(({ account }) => account))) {
    try {
      for (const { id, about } of readLibrary(libraryPath(account)).reverse()) described.set(`${id} ${account}`, about);
    } catch (error) {
      library_problem = messageOf(error);
    }
  }
  return {
    notebooks: notebooks.map((notebook) => ({ ...notebook, ...described.get(`${notebook.id} ${notebook.account}`) })),
    library_problem,
  };
}
