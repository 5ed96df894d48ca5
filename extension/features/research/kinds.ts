import type { Creation, Named } from '../../journal/kind.ts';
import { type Inquiry, listRuns, type Run } from './wire.ts';

export const researchCreation: Creation<Inquiry, Run> & Named<'research'> = {
  type: 'creation',
  name: 'research',
  noun: 'research run',
  listingLags: true,
  read: async ({ google, notebookId }) => ({ things: await google.read(listRuns(notebookId)) }),
  subject: ({ query }) => `research ${query}`,
  resembles: ({ query, mode, corpus }, run) => run.query === query && run.mode === mode && run.corpus === corpus,
  standing: async (_inquiry, { status }) => (status === 'running' ? 'as made' : 'moved on'),
};
