import { hasCode } from '../../shared/errors.ts';
import type { Creation } from '../journal/kind.ts';
import { getNotebook, type NotebookSummary, recentNotebooks } from '../notebooklm/notebooks.ts';

/** It has no `remove`: a notebook is never deleted, not even Chrome's second copy. */
export const notebookCreation: Creation<{ title: string }, NotebookSummary> = {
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
