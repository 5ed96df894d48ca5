import { digest, digestOfWords } from '../journal/digest.ts';
import type { Change, Creation, Place } from '../journal/kind.ts';
import { deleteNotes, isMindMap, listNotes, type Note } from '../notebooklm/notes.ts';

const notes = {
  noun: 'note',
  read: async ({ google, notebookId }: Place) => ({
    things: (await google.read(listNotes(notebookId))).filter((note) => !isMindMap(note)),
  }),
};

const noteChange = {
  ...notes,
  type: 'change' as const,
  listedBy: 'list_notes',
  subject: ({ id }: { id: string }) => id,
  version: ({ title, content, editedAt }: Note) => digest([title, content, editedAt]),
};

/** Google may store the title alone at first, so an empty note counts as a match that waits for its content. */
export const noteCreation: Creation<{ title: string; words: string }, Note> = {
  ...notes,
  // A note of ours whose content happens to look like a mind map must still be found.
  read: async ({ google, notebookId }) => ({ things: await google.read(listNotes(notebookId)) }),
  type: 'creation',
  name: 'note',
  subject: ({ title }) => `note ${title}`,
  resembles: ({ title }, note) => note.title === title,
  hasContent: async ({ words }, { content }) => !content || (await digestOfWords(content)) === words,
  isCopy: (_intent, twin, own) => twin.content === own.content && twin.author === own.author,
  isUnfinished: (_intent, { content }) => !content,
  isAdoptable: async ({ title, words }, note) => note.title === title && (await digestOfWords(note.content)) === words,
  remove: deleteNotes,
};

export const noteUpdate: Change<{ id: string; title?: string; content?: string }, Note> = {
  ...noteChange,
  name: 'note-update',
  isDone: async ({ title, content }, note) =>
    note !== undefined &&
    note.title === (title ?? note.title) &&
    (!content || content === (await digest(note.content))),
};

export const noteDeletion: Change<{ id: string }, Note> = {
  ...noteChange,
  name: 'note-deletion',
  isDone: async (_intent, note) => !note,
};
