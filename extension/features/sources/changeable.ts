import { needsDelete } from '../../journal/admit.ts';
import { keyOf } from '../../journal/kind.ts';
import { notInNotebook } from '../../journal/not-in-notebook.ts';
import { thingWithId } from '../../journal/sighting.ts';
import type { NotebookContext } from '../../pipeline/context.ts';
import { openJournal } from '../../pipeline/open-journal.ts';
import { sourceCreation } from './kinds.ts';

/** What a guard gives for a change that leaves the source whose it was. Without it the journal drops the claim. */
export const NO_EDIT = { isEdited: false };

/** The journal checks this for each change. A change that first makes something must know it sooner. */
export async function requireChangeable(id: string, { place }: NotebookContext): Promise<void> {
  if (!thingWithId(await sourceCreation.read(place), id)) throw notInNotebook('source', id, 'list_sources');
  const claim = await (await openJournal()).store.claim(keyOf(place), id);
  if (!place.may.delete && !claim?.isOurs)
    throw needsDelete('source', id, 'is not known to have been made through this bridge');
}
