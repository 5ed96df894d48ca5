import { isRecent } from '../../journal/adoption.ts';
import { digestOfWords } from '../../journal/digest.ts';
import type { Creation, Named, Place } from '../../journal/kind.ts';
import type { Asked } from './web-chat-wire.ts';
import { getConversation, getTurns, paired } from './web-chat-wire.ts';

/** An answer that has not come by then never will. */
const ANSWERED_WITHIN_MS = 600_000;

/** The newest exchanges of the user's own chat. */
export async function recentChat({ google, notebookId }: Pick<Place, 'google' | 'notebookId'>) {
  const conversation = await google.read(getConversation(notebookId));
  const page = conversation ? await google.read(getTurns(notebookId, conversation)) : undefined;
  return { things: paired(page?.turns ?? []) };
}

/** It has no `remove`: no call takes one turn out of a chat. */
export const chatQuestion: Creation<{ words: string }, Asked> & Named<'chat-question'> = {
  type: 'creation',
  name: 'chat-question',
  noun: 'question',
  listingLags: true,
  read: recentChat,
  // All take turns, since a chat answers one question at a time.
  subject: () => 'chat',
  resembles: () => true,
  evidence: async ({ words }, { question }) => ((await digestOfWords(question)) === words ? 'content' : 'different'),
  // People do say "go on" twice, so a question counts as a retry only until its answer has been returned.
  async standing(_intent, { snapshot, hasFailed, createdAt }) {
    const isAbandoned = !snapshot && !isRecent(createdAt, ANSWERED_WITHIN_MS);
    return hasFailed || isAbandoned ? 'spent' : 'moved on';
  },
};
