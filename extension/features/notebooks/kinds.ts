import { hasCode } from '../../../shared/errors.ts';
import { recentNotebooks } from '../../google/notebook-list.ts';
import { getNotebook, type NotebookSummary } from '../../google/notebook-row.ts';
import type { Creation, Named } from '../../journal/kind.ts';

/** It has no `remove`: a notebook is never deleted, not even Chrome's second copy. */
export const notebookCreation: Creation<{ title: string }, NotebookSummary> & Named<'notebook'> = {
  type: 'creation',
  name: 'notebook',
  noun: 'notebook',
  listingLags: true,
  read: async ({ google }) => ({ things: await recentNotebooks(google) }),
  subject: ({ title }) => `notebook ${title}`,
  resembles: ({ title }, notebook) => notebook.title === title && notebook.isOwned,
  exists: (id, { google }) =>
    google.read(getNotebook(id)).then(
      () => true,
      (error) => (hasCode(error, 'NOT_FOUND') ? false : Promise.reject(error)),
    ),
};
