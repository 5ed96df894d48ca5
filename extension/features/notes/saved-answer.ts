import { oneLine, shorten } from '../../../shared/text.ts';
import type { Note } from '../../google/note-row.ts';
import { digestOfWords } from '../../journal/digest.ts';
import type { Creation, Named } from '../../journal/kind.ts';
import { thingWithId } from '../../journal/sighting.ts';
import type { NotebookContext } from '../../pipeline/context.ts';
import { keptAnswer } from './answer-store.ts';
import { holds, noteCreation, summarise } from './kinds.ts';
import { firstCitationId, saveAnswer } from './saved-answer-wire.ts';
import { deleteNotes } from './wire.ts';
/** Google gives it a title of its own, and may change its text. */
export const answerSaving: Creation<{ words: string; citation?: string }, Note> & Named<'saved-answer'> = {
  type: 'creation',
  name: 'saved-answer',
  noun: noteCreation.noun,
  read: noteCreation.read,
  summarise,
  subject: () => 'saved answer',
  resembles: (_intent, { isSavedAnswer }) => isSavedAnswer,
  async evidence({ words, citation }, note) {
    const isSame = (citation !== undefined && note.firstCitationId === citation) || (await holds({ words }, note));
    return isSame ? 'content' : 'different';
  },
  isCopy: (twin, own) => twin.author === own.author,
  remove: deleteNotes,
};

export async function saveAsNote(
  answerId: string,
  given: string | undefined,
  asSource: boolean,
  context: NotebookContext,
) {
  const { locked } = context.view;
  const answer = await keptAnswer(locked, answerId);
  const title = given ?? shorten(oneLine(answer.question), 80);
  const call = saveAnswer(locked.id, title, answer, asSource);
  const intent = { words: await digestOfWords(answer.text), citation: firstCitationId(answer.document) };
  const { writes, listing, report } = await context.write({
    kind: answerSaving,
    items: [{ intent, identity: [answerId, asSource], label: title }],
    send: async (sender) => [await sender.send(call)],
  });
  const note_id = writes[0]?.objectId ?? '';
  return { note_id, title: thingWithId(listing, note_id)?.title, ...report };
}
