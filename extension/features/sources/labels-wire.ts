import { type Call, CTX, type WriteCall } from '../../google/batchexecute.ts';
import { listAt, required, rowWith, textAt } from '../../google/slots.ts';
import { understood } from '../../google/unread.ts';

/** The writes of labels are recorded only with this older context. */
const OLD_CTX = [2, null, null, rowWith({ 0: 1, 10: [1] })];

export interface Label {
  id: string;
  name: string;
  sourceIds: string[];
}

function decodeLabel(row: unknown): Label {
  return {
    id: required('the id of a label', textAt(row, 2)),
    name: textAt(row, 0) ?? '',
    sourceIds: listAt('the sources of a label', row, 1).map((each) => required('a source of a label', textAt(each, 0))),
  };
}

export function listLabels(notebook: string): Call<Label[]> {
  return {
    id: 'I3xc3c',
    writes: false,
    notebook,
    params: [CTX, notebook],
    decode: (result, unread) => understood('label', listAt('the labels', result, 0), decodeLabel, unread),
  };
}

/** The reply lists every label, and does not mark the new one. */
export function createLabel(notebook: string, name: string): WriteCall<Label[]> {
  return {
    id: 'agX4Bc',
    writes: true,
    notebook,
    params: [OLD_CTX, notebook, null, null, null, [[name, '']]],
    decode: (result) => listAt('the labels', result, 1).map(decodeLabel),
  };
}

/** Google heeds only the first source of a list. */
export function moveSource(
  notebook: string,
  sourceId: string,
  way: 'into' | 'out of',
  labelId: string,
): WriteCall<void> {
  const change = way === 'into' ? [null, [[sourceId]]] : [null, null, [[sourceId]]];
  return { id: 'le8sX', writes: true, notebook, params: [OLD_CTX, notebook, labelId, [change]], decode() {} };
}
