import { type Call, CTX } from './batchexecute.ts';
import { decodeLimits } from './meter.ts';
import { decodeNote } from './note-row.ts';
import { at, drift, listAt, numberAt, required, textAt, timeAt } from './slots.ts';
import { decodeSource } from './source-row.ts';
import { type Unread, understood } from './unread.ts';

export type NotebookSummary = ReturnType<typeof decodeSummary>;
export type Notebook = ReturnType<typeof decodeNotebook>;

export function decodeSummary(row: unknown) {
  return {
    id: required('the id of a notebook', textAt(row, 2)),
    title: required('the title of a notebook', at(row, 0) === undefined ? '' : textAt(row, 0)),
    emoji: textAt(row, 3),
    isOwned: numberAt(row, 5, 0) === 1,
    createdAt: timeAt(row, 5, 8),
    sourceCount: listAt('the sources of a notebook', row, 1).length || (numberAt(row, 15) ?? 0),
  };
}

function decodeNotebook(row: unknown, unread: Unread | undefined) {
  return {
    ...decodeSummary(row),
    sources: understood('source', listAt('the sources of a notebook', row, 1), decodeSource, unread),
    /** Pasted text is stored as notes like these, which the user sees among the sources. */
    sourceNotes: understood('note', listAt('the notes of a notebook', row, 17), decodeNote, unread).filter(
      (note) => note.isSource,
    ),
    limits: decodeLimits(at(row, 10)),
  };
}

export function getNotebook(id: string): Call<Notebook> {
  return {
    id: 'rLM1Ne',
    writes: false,
    notebook: id,
    params: [id, null, CTX, null, 1, [[null, null, []]]],
    decode(result, unread) {
      const notebook = decodeNotebook(at(result, 0), unread);
      if (notebook.id !== id) throw drift('another notebook than the one asked for');
      return notebook;
    },
  };
}
