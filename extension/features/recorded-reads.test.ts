import { describe, expect, test } from 'vitest';
import { streamOf } from '../../tests/support/property.ts';
import {
  hasRecordings,
  rawResult,
  recorded,
  recordedCalls,
  recordedJson,
  runTexts,
  squeezed,
} from '../../tests/support/recordings.ts';
import { parsePage } from '../google/bootstrap-page.ts';
import { markdown, plainText } from '../google/document.ts';
import { resultOf } from '../google/envelope.ts';
import { getAccountLimits } from '../google/meter.ts';
import { listRecentNotebooks } from '../google/notebook-list.ts';
import { getNotebook } from '../google/notebook-row.ts';
import { getSharing } from '../google/sharing.ts';
import { readAnswer, storedAnswer } from './chat/answer-wire.ts';
import { getTurns, paired } from './chat/web-chat-wire.ts';
import { getOverview } from './notebooks/wire.ts';
import { saveAnswer } from './notes/saved-answer-wire.ts';
import { listNotes, looksLikeMindMap } from './notes/wire.ts';
import { getSourceBlocks } from './sources/wire.ts';

const decode = (call: any, exchange: any) => call.decode(resultOf(exchange.response.body, call.id));

describe.skipIf(!hasRecordings)('recorded replies', () => {
  test('every notebook gives the sources that its text holds', () => {
    for (const exchange of recordedCalls('rLM1Ne')) {
      const notebook = decode(getNotebook(exchange.request.params[0]), exchange);
      const text = JSON.stringify(rawResult(exchange));
      const inText = [...text.matchAll(/\[\["([0-9a-f-]{36})"\],("(?:[^"\\]|\\.)*"),\[/g)].map(([, id, title]) => [
        id,
        JSON.parse(title!),
      ]);
      expect(
        notebook.sources.map((source: any) => [source.id, source.title]),
        exchange.name,
      ).toEqual(inText);
      expect(text.startsWith(`[[${JSON.stringify(notebook.title)},`)).toBe(true);
      const count = (status: string) => notebook.sources.filter((source: any) => source.status === status).length;
      expect(count('ready'), exchange.name).toBe(text.match(/\],\[null,2[\],]/g)?.length ?? 0);
    }
  });

  test('a notebook with one person and no link is private', () => {
    const seen = recordedCalls('JFMDGd').map((exchange) => {
      const [people, link] = rawResult(exchange);
      return [decode(getSharing(''), exchange) === 'private', people.length === 1 && !link?.[0]];
    });
    expect(seen.filter(([decoded, raw]) => decoded !== raw)).toEqual([]);
    expect(seen).toContainEqual([true, true]);
  });

  test('a stored chat gives each question with its answer, and an answer can be saved', () => {
    const chat = paired(decode(getTurns('', ''), recorded('chat_next_steps', 2)).turns);
    expect([chat.length, chat.filter(({ snapshot }) => snapshot).length]).toEqual([10, 10]);
    const { text, document, citations } = storedAnswer(chat[0]!.snapshot);
    const [, , , passages, , tree] = saveAnswer('', '', { text, document }, false).params as any[];
    expect([passages.length, runTexts(tree[0][0])]).toEqual([
      citations.length,
      runTexts((document as any)[0][0].filter((block: any) => !block[8])),
    ]);
    const ids = tree[3].map(([id]: any) => id[0]);
    expect(tree[0][1].every(([id]: any) => ids.includes(id[0]))).toBe(true);
  });

  test('one notebook, value by value', () => {
    const notebook = decode(getNotebook('c3f6285f-1709-44c4-9cd6-e95cf0ea4f5e'), recorded('notebooks_get', 0));
    expect(notebook).toMatchObject({
      emoji: '📘',
      isOwned: true,
      sourceCount: 2,
      limits: { sources_per_notebook: 300, words_per_source: 500_000 },
    });
    expect(notebook.sources[1]).toMatchObject({
      title: 'typescript-book.pdf',
      type: 'pdf',
      status: 'ready',
      words: 22_183,
    });
    expect(Math.floor(notebook.sources[1].createdAt)).toBe(1_767_921_620_707);
  });

  test('every listing gives the notebooks that its text holds', () => {
    for (const exchange of recordedCalls('wXbhsf')) {
      const ids = [
        ...JSON.stringify(rawResult(exchange)).matchAll(
          /(?:\]\]|null),"([0-9a-f-]{36})",(?:"[^"]{0,16}"|null),null,\[\d,/g,
        ),
      ].map(([, id]) => id);
      expect(ids.length).toBeGreaterThan(1);
      expect(
        decode(listRecentNotebooks, exchange).map((row: any) => row.id),
        exchange.name,
      ).toEqual(ids);
    }
  });

  test('the summary and its questions', () => {
    const { summary, questions } = decode(getOverview('x'), recorded('notebooks_get_description', 0));
    expect(summary).toMatch(/^The provided sources introduce \*\*learn-claude-code/);
    expect(questions.map((question: string) => question.slice(0, 9))).toEqual(['How do th', 'What role', 'How does ']);
  });

  test("a source's text keeps every run, in order", () => {
    const exchange = recorded('sources_get_fulltext', 1);
    const blocks = decode(getSourceBlocks('x', exchange.request.params[0][0]), exchange);
    expect(squeezed(plainText(blocks))).toBe(squeezed(runTexts(rawResult(exchange)[3]).join('')));
    const { text } = markdown(blocks);
    expect(text).toMatch(/^## Skip to content/);
    expect(text).toContain('\n- GitHub Copilot Write better code with AI\n- GitHub Spark');
  });

  test('every list of notes leaves out its tombstones', () => {
    for (const exchange of recordedCalls('cFji9')) {
      const live = [...JSON.stringify(rawResult(exchange)).matchAll(/\["([0-9a-f-]{36})",\["\1"/g)].map(([, id]) => id);
      expect(
        decode(listNotes('x'), exchange).map((note: any) => note.id),
        exchange.name,
      ).toEqual(live);
    }
    expect(decode(listNotes('x'), recorded('notes_list', 0)).map(looksLikeMindMap)).toEqual([true]);
  });

  test("the account's limits", () => {
    for (const exchange of recordedCalls('ZwVcOc')) {
      expect(decode(getAccountLimits, exchange)).toEqual({
        notebooks: 500,
        sources_per_notebook: 300,
        words_per_source: 500_000,
      });
    }
  });

  test.each([
    ['chat_next_steps', 3, 1046, '466b9ee3 466b9ee3 7dced0c7 d73776d9 7ff17cf4 a691a7e7 28272dae 466b9ee3 466b9ee3'],
    ['chat_ask_multi_source', 0, 628, '94753d1a 14b068e3 f9e0e09b b26f1a20 c727e69d'],
    ['workflow_tracer_bullet', 5, 475, '1120d92d'],
  ])('the answer in %s', async (file, index, length, sources) => {
    const exchange = recorded(file, index);
    const answer = await readAnswer(streamOf(exchange.response.body));
    expect(answer.text).toHaveLength(length);
    expect(answer.citations.map(({ sourceId }) => sourceId?.slice(0, 8)).join(' ')).toBe(sources);
    // Google repeats each citation in a second place, which the decoder does not read.
    const again = rawResult(exchange)[1].map((detail: any) => squeezed(runTexts(detail[4]).join('')));
    expect(answer.citations.map(({ excerpt }) => squeezed(excerpt))).toEqual(again);
    expect(answer.followUps).toEqual(rawResult(exchange)[5][0].map(([question]: string[]) => question));
  });

  test('the refusal of an overlong question', async () => {
    await expect(readAnswer(streamOf(recorded('chat_ask_oversized_rejection', 2).response.body))).rejects.toMatchObject(
      { code: 'INVALID_ARGUMENT' },
    );
  });

  test("the page's globals", () => {
    const { values } = recordedJson('page_globals');
    expect(
      parsePage(`<script data-id="_gd">window.WIZ_global_data = ${JSON.stringify({ a: '};"{', ...values })};</script>`),
    ).toEqual({
      email: 'scrubbed_email',
      index: '0',
      token: values.SNlM0e,
      sessionId: values.FdrFJe,
      buildLabel: values.cfb2h,
    });
  });
});
