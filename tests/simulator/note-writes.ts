import { type CallHandler, notebookFor } from './calls.ts';
import { CTX, demand, type Form, fits, listOf, oneOf, text, uuid } from './forms.ts';
import { noteRow } from './rows.ts';
import { made } from './state.ts';

const _ = null;
const number = (value: unknown) => typeof value === 'number';
const offset = oneOf(_, number);
const bit = oneOf(0, 1);
const RUN = [offset, number, [text, [bit, bit, bit, oneOf(_, text), _, _, _, bit, 0]]];
/** As the web app fills it in. Other kinds of block are taken as they come. */
const block = (value: any) =>
  !value[2] || fits(value, [offset, number, [listOf(RUN), [_, number], _, oneOf(_, [_, _, number])]]);
const PASSAGE = [_, _, _, [[_, offset, number]], [listOf(block)], [[[uuid], uuid]], [uuid]];
const orNone = (form: Form) => oneOf([], listOf(form));
const TREE = [[listOf(block), oneOf(_, listOf([[uuid], [_, offset, number]]))], _, _, orNone([[uuid], PASSAGE]), 1];

/** Google replaces the title, and stores the text in its own way. */
const saveAnswer: CallHandler = (params, caller) => {
  demand(params, [uuid, text, oneOf([2], [2, _, _, _, _, _, 1]), orNone(PASSAGE), text, TREE, CTX]);
  const [id, content, meta, , , tree] = params;
  const { email, userId } = caller.account;
  const extra = { by: email, author: userId, isSource: meta[6] === 1, isSavedAnswer: true, tree };
  return [
    noteRow(caller.state.addNote(notebookFor(caller, id), "Google's own title", content.replaceAll('"', '”'), extra)),
  ];
};

export const NOTE_WRITES: Record<string, CallHandler> = {
  CYK0Xb(params, caller) {
    if (params[2]?.[0] === 2) return saveAnswer(params, caller);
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
