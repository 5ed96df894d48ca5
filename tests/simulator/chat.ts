import { randomUUID } from 'node:crypto';
import { type CallHandler, notebookFor } from './calls.ts';
import { CTX, demand, filledText, listOf, oneOf, text, uuid } from './forms.ts';
import { bestPassage } from './passages.ts';
import { blocksOf } from './rows.ts';
import { addExchange } from './web-chat.ts';
import { row, Status } from './wire.ts';

export interface Cited {
  sourceId?: string;
  blocks: unknown[];
  start?: number;
}

/** One frame's payload. Citation objects get new ids in each, as Google's do. */
export function snapshot(
  answer: string,
  cited: Cited[],
  { last = true, kind = 1, conversation = randomUUID() as string } = {},
): unknown[] {
  const citations = cited.map(({ sourceId, blocks, start = 0 }) => {
    const id = randomUUID();
    return [
      [id],
      row({
        2: 0.67,
        3: [[null, start, start + 1]],
        4: [blocks],
        5: sourceId && [[[sourceId], randomUUID()]],
        6: [id],
      }),
    ];
  });
  const anchors = citations.map(([id]) => [id, [null, 0, 1]]);
  const document = row({
    0: row({ 0: blocksOf(answer), 1: anchors.length ? anchors : null }),
    3: citations.length ? citations : null,
    4: kind,
  });
  const followUps = ['What else do the sources say?'];
  return row({
    0: [answer, null, [conversation, randomUUID(), 1], null, document],
    1: citations.length ? citations.map(([, detail]) => detail) : null,
    2: citations.length ? citations.map((_, index) => [[null, 0, 1], [index]]) : null,
    3: last ? [followUps] : null,
    4: last,
    5: last ? [followUps.map((question) => [question, 9])] : null,
    6: last,
  });
}

const LONGEST_QUESTION = 8000;

/** Answers by quoting the passage of each source that shares the most words with the question. */
export const chat: CallHandler = (params, caller) => {
  const history = listOf([text, null, oneOf(1, 2)]);
  demand(params, [
    listOf(oneOf([[uuid]], [null, null, null, [uuid, 2]])),
    filledText,
    oneOf(null, history),
    CTX,
    oneOf(null, uuid),
    null,
    null,
    uuid,
    1,
  ]);
  const [named, question, , , conversation, , , notebookId] = params;
  const notebook = notebookFor(caller, notebookId);
  if (question.length > LONGEST_QUESTION) throw new Status(3);

  const texts = new Map([
    ...notebook.sources.map(({ id, text }) => [id, text] as const),
    ...notebook.notes.map(({ id, content }) => [id, content] as const),
  ]);
  const ids: string[] = named.map((source: any) => source[0]?.[0] ?? source[3][0]);
  if (!ids.every((id) => texts.has(id))) throw new Status(5);
  const quotes = ids.slice(0, 3).flatMap((sourceId) => {
    const source = notebook.sources.find(({ id }) => id === sourceId);
    const passage = bestPassage(source ?? { text: texts.get(sourceId) ?? '' }, question);
    return passage ? [{ sourceId, ...passage }] : [];
  });
  const answer = `On "${question}": ${quotes.map(({ line }, index) => `${line} [${index + 1}]`).join(' ') || 'the sources are silent.'}`;
  const cited = quotes.map(({ sourceId, start, blocks }) => ({ sourceId, start, blocks }));
  const last = snapshot(answer, cited, { conversation });
  if (!conversation || conversation === notebook.conversationId) addExchange(notebook, question, last);
  return [
    snapshot('', [], { last: false, conversation }),
    snapshot(answer.slice(0, 20), [], { last: false, conversation }),
    last,
  ];
};
