import { at, numberAt, required, textAt, timeAt } from './slots.ts';
export type Note = ReturnType<typeof decodeNote>;

export function decodeNote(row: unknown) {
  return {
    id: required('the id of a note', textAt(row, 0)),
    title: textAt(row, 4) ?? '',
    content: textAt(row, 1) ?? '',
    author: textAt(row, 2, 1),
    editedAt: timeAt(row, 2, 2),
    createdAt: timeAt(row, 2, 5) ?? timeAt(row, 2, 2),
    isSource: Boolean(at(row, 2, 6)),
    isSavedAnswer: numberAt(row, 2, 0) === 2,
    firstCitationId: textAt(row, 5, 3, 0, 0, 0),
    isMindMap: numberAt(row, 2, 3) === 5,
  };
}
