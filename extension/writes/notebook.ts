import type { Creation } from '../journal/kind.ts';
import { type NotebookSummary, recentNotebooks } from '../notebooklm/notebooks.ts';

/** Google's clock is not ours. */
const CLOCK_SLACK_MS = 10 * 60_000;

/** It has no `remove`: a notebook is never deleted, not even Chrome's second copy. */
export const notebookCreation: Creation<{ title: string; at: number }, NotebookSummary> = {
  type: 'creation',
  name: 'notebook',
  noun: 'notebook',
  listingLags: true,
  read: async ({ google }) => ({ things: await recentNotebooks(google) }),
  subject: ({ title }) => `notebook ${title}`,
  // An old notebook joins the list of recent ones when someone opens it.
  resembles: ({ title, at }, notebook) =>
    notebook.title === title && notebook.isOwned && (notebook.createdAt ?? 0) > at - CLOCK_SLACK_MS,
};
