import type { Note } from '../../google/note-row.ts';
import { digest, digestOfWords } from '../../journal/digest.ts';
import type { Change, Creation, Named, Place } from '../../journal/kind.ts';
import { deleteNotes, listNotes } from './wire.ts';

export type Text = Pick<Note, 'title' | 'content'>;

/** What is known of a note's text. `content` and `words` are digests, the second without regard to spacing. */
export interface Summary {
  title?: string;
  content?: string;
  words?: string;
}

export async function summarise({ title, content }: Text): Promise<Summary> {
  return { title, content: await digest(content) };
}

export async function holds({ title, content, words }: Summary, note: Text): Promise<boolean> {
  if (title !== undefined && title !== note.title) return false;
  if (content) return content === (await digest(note.content));
  return !words || words === (await digestOfWords(note.content));
}

const notes = {
  noun: 'note',
  read: async ({ google, notebookId }: Place) => ({
    things: (await google.read(listNotes(notebookId))).filter((note) => !note.isMindMap),
  }),
  summarise,
};

/** With its time, so that an edit which was undone counts too. */
function stateOf({ title, content, editedAt }: Note): Promise<string> {
  return digest([title, content, editedAt]);
}

const noteChange = {
  ...notes,
  type: 'change' as const,
  listedBy: 'list_notes',
  subject: ({ id }: { id: string }) => id,
  observe: async (_intent: unknown, note: Note) => [await stateOf(note)],
};

export const noteCreation: Creation<{ title: string; words: string }, Note> & Named<'note'> = {
  ...notes,
  type: 'creation',
  name: 'note',
  subject: ({ title }) => `note ${title}`,
  resembles: ({ title }, note) => note.title === title,
  evidence: async (intent, note) => (note.content && (await holds(intent, note)) ? 'content' : 'different'),
  isCopy: (twin, own) => twin.content === own.content && twin.author === own.author,
  // Google may store the title alone at first.
  isUnfinished: (_intent, { content }) => !content,
  // An update of a note that has been deleted succeeds, and gives nothing.
  echoesFinish: true,
  standing: async (intent, note) => ((await holds(intent, note)) ? 'as made' : 'moved on'),
  remove: deleteNotes,
};

export const noteUpdate: Change<Summary & { id: string }, Note> & Named<'note-update'> = {
  ...noteChange,
  name: 'note-update',
  isDone: async (intent, note) => note !== undefined && holds(intent, note),
};

/** How often the text stands as whole lines. "Step 10" merely looks like "Step 1". */
function timesIn({ content }: Note, text: string): number {
  const asLines = (text: string) =>
    `\n${text
      .split('\n')
      .map((line) => line.trimEnd())
      .join('\n')
      .trimEnd()}\n`;
  const [lines, wanted] = [asLines(content), asLines(text)];
  let times = 0;
  for (let at = lines.indexOf(wanted); at >= 0; at = lines.indexOf(wanted, at + wanted.length - 1)) times++;
  return times;
}

export const noteAppend: Change<{ id: string; title?: string; text: string }, Note> & Named<'note-append'> = {
  ...noteChange,
  name: 'note-append',
  isCumulative: true,
  observe: async ({ text }, note) => [await stateOf(note), `${timesIn(note, text)}`],
  isDone: async ({ text }, note, [, timesBefore]) => note !== undefined && timesIn(note, text) > Number(timesBefore),
};

export const noteDeletion: Change<{ id: string }, Note> & Named<'note-deletion'> = {
  ...noteChange,
  name: 'note-deletion',
  isDone: async (_intent, note) => !note,
};
