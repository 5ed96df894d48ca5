import type { Fields } from '../../shared/rpc.ts';
import { notInNotebook } from '../journal/not-in-notebook.ts';
import type { NotebookView } from './context.ts';

/** A list that ids point into. */
export interface IdList {
  noun: string;
  listedBy: string;
  list(view: NotebookView): Promise<{ id: string }[]>;
}

/** Several of Google's calls take an id and no notebook, so each id must be seen in the locked one first. */
export async function requireOwnIds(view: NotebookView, input: Fields, lists: Record<string, IdList>): Promise<void> {
  for (const [argument, { noun, listedBy, list }] of Object.entries(lists)) {
    if (input[argument] === undefined) continue;
    const own = new Set((await list(view)).map(({ id }) => id));
    for (const id of [input[argument]].flat().map(String)) {
      if (!own.has(id)) throw notInNotebook(noun, id, listedBy);
    }
  }
}
