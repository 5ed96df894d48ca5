import type { Feature } from '../../pipeline/feature.ts';
import { create_note, delete_note, list_notes, update_note } from './handlers.ts';
import { noteAppend, noteCreation, noteDeletion, noteUpdate } from './kinds.ts';
import { notesIn } from './listing.ts';
import { answerSaving } from './saved-answer.ts';
import { NOTE_UNDOS } from './undo.ts';
export const notes = {
  handlers: { list_notes, create_note, update_note, delete_note },
  kinds: [noteCreation, answerSaving, noteUpdate, noteAppend, noteDeletion],
  undos: NOTE_UNDOS,
  ids: { note_id: { noun: 'note', listedBy: 'list_notes', list: notesIn } },
} satisfies Feature;
