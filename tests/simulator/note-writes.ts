import { type CallHandler, notebookFor } from './calls.ts';
import { CTX, demand, listOf, oneOf, text, uuid } from './forms.ts';
import { noteRow } from './rows.ts';
import { made } from './state.ts';

export const NOTE_WRITES: Record<string, CallHandler> = {
  CYK0Xb(params, caller) {
    demand(params, [uuid, text, oneOf([1], [1, null, null, null, null, null, 1]), null, text, null, CTX]);
    const [id, content, meta, , title] = params;
    const { email, userId } = caller.account;
    const extra = { by: email, author: userId, isSource: meta[6] === 1 };
    return [noteRow(caller.state.addNote(notebookFor(caller, id), title, content, extra))];
  },
  cYAfTb(params, caller) {
    demand(params, [uuid, uuid, [[[text, text, [], 0, null, oneOf(0, 1)]]], CTX]);
    const note = notebookFor(caller, params[0]).notes.find(({ id, deleted }) => id === params[1] && !deleted);
    // An id that does not exist succeeds and does nothing.
    if (!note) return [];
    const [content, title, , , , flag] = params[2][0][0];
    return [noteRow(Object.assign(note, { content, title, isSource: flag === 1, editedAt: made().createdAt }))];
  },
  AH0mwd(params, caller) {
    demand(params, [uuid, null, listOf(uuid), CTX]);
    for (const note of notebookFor(caller, params[0]).notes) if (params[2].includes(note.id)) note.deleted = true;
    return [];
  },
};
