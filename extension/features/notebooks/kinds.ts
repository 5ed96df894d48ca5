import { hasCode } from '../../../shared/errors.ts';
import { listNotebooks } from '../../google/notebook-list.ts';
import { getNotebook, type NotebookSummary } from '../../google/notebook-row.ts';
import type { Creation, Named } from '../../journal/kind.ts';

/** It has no `remove`: a notebook is never deleted, not even Chrome's second copy. */
export const notebookCreation: Creation<{ title: string; approved?: unknown }, NotebookSummary> & Named<'notebook'> = {
  type: 'creation',
  name: 'notebook',
  noun: 'notebook',
  listingLags: true,
  async read({ google }) {
    const { notebooks, problem } = await listNotebooks(google);
    // A listing that Google has dropped for good must not stop a creation. A passing fault does.
    if (problem && !hasCode(problem, 'UPSTREAM_SCHEMA_DRIFT', 'INVALID_ARGUMENT', 'NOT_FOUND')) throw problem;
    return { things: notebooks };
  },
  subject: ({ title }) => `notebook ${title}`,
  resembles: ({ title }, notebook) => notebook.title === title && notebook.isOwned,
  exists: (id, { google }) =>
    google.read(getNotebook(id)).then(
      () => true,
      (error) => (hasCode(error, 'NOT_FOUND') ? false : Promise.reject(error)),
    ),
};
