import { type Call, CTX, type WriteCall } from '../../google/batchexecute.ts';
import { decodeSummary, getNotebook } from '../../google/notebook-row.ts';
import { at, numberAt, rowWith, textAt } from '../../google/slots.ts';

export const GOALS = { default: 1, custom: 2, learning_guide: 3 };
export const LENGTHS = { default: 1, longer: 4, shorter: 5 };

/** Goal and length are Google's codes, so that one which is new to us is sent back unchanged. */
export interface Settings {
  id: string;
  title: string;
  goal: number;
  prompt: string;
  length: number;
}

function decodeSettings(row: unknown): Settings {
  const { id, title } = decodeSummary(row);
  const goal = numberAt(row, 7, 0, 0) ?? GOALS.default;
  // Google keeps a prompt that is no longer in force.
  const prompt = goal === GOALS.custom ? (textAt(row, 7, 0, 1) ?? '') : '';
  return { id, title, goal, prompt, length: numberAt(row, 7, 1, 0) ?? LENGTHS.default };
}

export function getSettings(notebook: string): Call<Settings> {
  return { ...getNotebook(notebook), decode: (result) => decodeSettings(at(result, 0)) };
}

function changeNotebook(notebook: string, change: unknown): WriteCall<Settings> {
  return { id: 's0tc2d', writes: true, notebook, params: [notebook, [change], CTX], decode: decodeSettings };
}

export function renameNotebook(notebook: string, title: string): WriteCall<Settings> {
  return changeNotebook(notebook, rowWith({ 3: [null, title] }));
}

export function setChat({ id, goal, prompt, length }: Settings): WriteCall<Settings> {
  return changeNotebook(id, rowWith({ 7: [prompt ? [goal, prompt] : [goal], [length]] }));
}
