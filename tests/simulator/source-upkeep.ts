import { randomUUID } from 'node:crypto';
import { type Caller, type CallHandler, findAnywhere, notebookFor } from './calls.ts';
import { CTX, demand, filledText, OLD_CTX, oneOf, text, uuid } from './forms.ts';
import { sourceRow } from './rows.ts';
import { type Made, made, type Notebook, type Source } from './state.ts';
import { Status } from './wire.ts';

export interface Label extends Made {
  name: string;
  emoji: string;
  sourceIds: string[];
}

const _ = null;
const labels = new WeakMap<Notebook, Label[]>();
/** The text of a Drive file that has been edited since its source was read. */
export const editedInDrive = new WeakMap<Source, string>();

export function labelsOf(notebook: Notebook): Label[] {
  if (!labels.has(notebook)) labels.set(notebook, []);
  return labels.get(notebook)!;
}

export function addLabel(notebook: Notebook, name: string, sources: Source[] = [], extra: Partial<Label> = {}): Label {
  const label = { ...made(), name, emoji: '', sourceIds: sources.map(({ id }) => id), ...extra };
  labelsOf(notebook).push(label);
  return label;
}

/** Whether a deleted source leaves its labels is unknown, so here it stays. */
function labelRows(notebook: Notebook): unknown[] {
  return labelsOf(notebook).map(({ name, sourceIds, id, emoji }) => [
    name,
    sourceIds.length ? sourceIds.map((id) => [id]) : _,
    id,
    emoji,
  ]);
}

function sourceFor(caller: Caller, id: string): Source {
  const source = findAnywhere(caller, ({ sources }) => sources, id)?.item;
  if (!source) throw new Status(5);
  return source;
}

export const SOURCE_UPKEEP: Record<string, CallHandler> = {
  I3xc3c(params, caller) {
    demand(params, [CTX, uuid]);
    const rows = labelRows(notebookFor(caller, params[1]));
    return rows.length ? [rows] : [];
  },
  agX4Bc(params, caller) {
    demand(params, [OLD_CTX, uuid, _, _, _, [[filledText, text]]]);
    const notebook = notebookFor(caller, params[1]);
    const [[name, emoji]] = params[5];
    addLabel(notebook, name, [], { emoji, by: caller.account.email });
    return [_, labelRows(notebook)];
  },
  le8sX(params, caller) {
    demand(params, [OLD_CTX, uuid, uuid, [oneOf([_, [[uuid]]], [_, _, [[uuid]]])]]);
    const label = labelsOf(notebookFor(caller, params[1])).find(({ id }) => id === params[2]);
    if (!label) throw new Status(5);
    const [[, into, outOf]] = params[3];
    const [[id]] = into ?? outOf;
    label.sourceIds = [...label.sourceIds.filter((other) => other !== id), ...(into ? [id] : [])];
    return [];
  },
  yR9Yof(params, caller) {
    demand(params, [_, [uuid], [2]]);
    const source = sourceFor(caller, params[1][0]);
    return source.driveId ? [[_, !editedInDrive.has(source), [source.id]]] : [];
  },
  FLmJqe(params, caller) {
    demand(params, [_, [uuid], [2]]);
    const source = sourceFor(caller, params[1][0]);
    if (!source.driveId) throw new Status(3);
    const text = editedInDrive.get(source);
    if (text !== undefined) Object.assign(source, { text, revision: randomUUID() });
    editedInDrive.delete(source);
    return [sourceRow(source)];
  },
  tr032e(params, caller) {
    demand(params, [[[[uuid]]], CTX]);
    const { id, title, text } = sourceFor(caller, params[0][0][0][0]);
    return [[[[[id]], [`This source is about **${title}**.`], [text.match(/\p{L}+/gu)?.slice(0, 5) ?? []], []]]];
  },
};
