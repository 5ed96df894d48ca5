import { invalid } from '../../shared/errors.ts';
import { pageOf } from '../../shared/paging.ts';
import { shorten } from '../../shared/text.ts';
import { digest, digestOfWords } from '../journal/digest.ts';
import { createNote, deleteNotes, isMindMap, updateNote } from '../notebooklm/notes.ts';
import { isoTime } from '../notebooklm/slots.ts';
import { notInNotebook } from '../policy/not-in-notebook.ts';
import { noteCreation, noteDeletion, noteUpdate } from '../writes/note.ts';
import type { Handler } from './context.ts';

const PREVIEW_CHARS = 1000;

export const list_notes: Handler<'list_notes'> = async ({ note_id, cursor }, { view, scrubber }) => {
  const notes = (await view.notes()).filter((note) => (note_id ? note.id === note_id : !isMindMap(note)));
  const rows = notes.map(({ id, title, content: stored, editedAt, isSource }) => {
    const isCut = !note_id && stored.length > PREVIEW_CHARS;
    // The margin keeps a secret at the cut whole for the scrubber.
    const content = isCut ? shorten(scrubber.text(stored.slice(0, PREVIEW_CHARS * 2)), PREVIEW_CHARS) : stored;
    return {
      id,
      title,
      content,
      total_chars: isCut ? stored.length : undefined,
      is_source: isSource || undefined,
      updated_at: isoTime(editedAt),
    };
  });
  const { items, ...paging } = pageOf(rows, cursor, ({ id }) => id);
  const truncated = items.some(({ total_chars }) => total_chars)
    ? 'Notes with total_chars are cut short. Pass note_id to read one whole.'
    : undefined;
  return { notes: items, ...paging, truncated };
};

export const create_note: Handler<'create_note'> = async ({ title, content }, { view, write }) => {
  const notebook = view.locked.id;
  const { effects, report } = await write({
    kind: noteCreation,
    items: [{ intent: { title, words: await digestOfWords(content) }, identity: [title, content], label: title }],
    send: async (sender) => [await sender.send(createNote(notebook, title, content))],
    finish: (sender, _item, note) => sender.send(updateNote(notebook, { ...note, content })),
  });
  return { note_id: effects[0]?.objectId, ...report };
};

export const update_note: Handler<'update_note'> = async ({ note_id, title, content }, { view, write }) => {
  if (title === undefined && content === undefined) throw invalid('Give a new title, new content or both.');
  const intent = { id: note_id, title, content: content && (await digest(content)) };
  const { listing, report } = await write({
    kind: noteUpdate,
    items: [{ intent, label: title ?? `note ${note_id}` }],
    async send(sender, _items, { things }) {
      const note = things.find(({ id }) => id === note_id);
      if (!note) throw notInNotebook('note', note_id, 'list_notes');
      await sender.send(
        updateNote(view.locked.id, { ...note, title: title ?? note.title, content: content ?? note.content }),
      );
      return undefined;
    },
  });
  const isOvertaken =
    report.replayed &&
    listing &&
    !(await noteUpdate.isDone(
      intent,
      listing.things.find(({ id }) => id === note_id),
    ));
  const changed_since = isOvertaken
    ? 'This update was made earlier, and someone has changed the note since. Their change was kept.'
    : undefined;
  return { note_id, ...report, changed_since };
};

export const delete_note: Handler<'delete_note'> = async ({ note_id }, { view, write }) => {
  const { report } = await write({
    kind: noteDeletion,
    items: [{ intent: { id: note_id }, label: `note ${note_id}` }],
    send: (sender) => sender.send(deleteNotes(view.locked.id, [note_id])).then(() => undefined),
  });
  return { note_id, ...report };
};
