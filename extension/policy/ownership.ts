import type { Fields } from '../../shared/rpc.ts';
import type { NotebookView } from '../operations/context.ts';
import { notInNotebook } from './not-in-notebook.ts';

interface Family {
  noun: string;
  listedBy: string;
  list(view: NotebookView): Promise<{ id: string }[]>;
}

const sources: Family = {
  noun: 'source',
  listedBy: 'list_sources',
  list: (view) => view.notebook().then(({ sources, sourceNotes }) => [...sources, ...sourceNotes]),
};
const notes: Family = { noun: 'note', listedBy: 'list_notes', list: (view) => view.notes() };
const artifacts: Family = { noun: 'artifact', listedBy: 'list_artifacts', list: (view) => view.artifacts() };
const runs: Family = { noun: 'research run', listedBy: 'get_research', list: (view) => view.research() };

/** An argument's name says what it points to, so no operation can forget this check. */
const ID_ARGUMENTS: Record<string, Family> = {
  source_id: sources,
  source_ids: sources,
  note_id: notes,
  artifact_id: artifacts,
  research_id: runs,
};

/** Several of Google's calls take an id and no notebook, so each id must be seen in the locked one first. */
export async function requireOwnIds(view: NotebookView, input: Fields): Promise<void> {
  for (const [argument, family] of Object.entries(ID_ARGUMENTS)) {
    if (input[argument] === undefined) continue;
    const own = new Set((await family.list(view)).map(({ id }) => id));
    for (const id of [input[argument]].flat().map(String)) {
      if (!own.has(id)) throw notInNotebook(family.noun, id, family.listedBy);
    }
  }
}
