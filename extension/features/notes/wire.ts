import { type Call, CTX, type WriteCall } from '../../google/batchexecute.ts';
import type { Note } from '../../google/note-row.ts';
import { decodeNote } from '../../google/note-row.ts';
import { at, drift, listAt, rowWith, textAt } from '../../google/slots.ts';
import { understood } from '../../google/unread.ts';

/** Not every mind map that is stored as a note is marked as one. But any note may hold JSON, so this is only a guess. */
export function looksLikeMindMap({ content }: Note): boolean {
  if (!content.trimStart().startsWith('{')) return false;
  try {
    const { name, children, nodes }: Record<string, unknown> = JSON.parse(content);
    const branches = children ?? nodes;
    return typeof name === 'string' && Array.isArray(branches) && branches.length > 0;
  } catch {
    return false;
  }
}

function decodeEntry(entry: unknown): Note[] {
  const note = at(entry, 1);
  if (note !== undefined) return [decodeNote(typeof note === 'string' ? entry : note)];
  if (textAt(entry, 0) === undefined) throw drift('an entry of the list of notes');
  // The tombstone of a deleted note.
  return [];
}

export function listNotes(notebook: string): Call<Note[]> {
  return {
    id: 'cFji9',
    writes: false,
    notebook,
    params: [notebook, null, null, CTX],
    decode: (result, unread) => understood('note', listAt('the list of notes', result, 0), decodeEntry, unread).flat(),
  };
}

/** Questions draw on it only with `asSource`. */
export function createNote(notebook: string, title: string, content: string, asSource = false): WriteCall<Note> {
  return {
    id: 'CYK0Xb',
    writes: true,
    notebook,
    params: [notebook, content, asSource ? rowWith({ 0: 1, 6: 1 }) : [1], null, title, null, CTX],
    decode: (result) => decodeNote(at(result, 0)),
  };
}

/** Replaces title and content together. For an id that does not exist it succeeds, and gives nothing. */
export function updateNote(notebook: string, { id, title, content, isSource }: Note): WriteCall<Note | undefined> {
  return {
    id: 'cYAfTb',
    writes: true,
    notebook,
    params: [notebook, id, [[[content, title, [], 0, null, isSource ? 1 : 0]]], CTX],
    decode(result) {
      const note = at(result, 0) === undefined ? undefined : decodeNote(at(result, 0));
      return note?.id === id ? note : undefined;
    },
  };
}

export function deleteNotes(notebook: string, ids: string[]): WriteCall<void> {
  return { id: 'AH0mwd', writes: true, notebook, params: [notebook, null, ids, CTX], decode() {} };
}
