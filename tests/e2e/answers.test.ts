import { expect, test } from 'vitest';
import { snapshot } from '../simulator/chat.ts';
import { blocksOf } from '../simulator/rows.ts';
import { chunk, GUARD, resultFrame } from '../simulator/wire.ts';
import { hasRecordings, rawResult, recorded, runTexts, squeezed } from '../support/recordings.ts';
import { ME } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { gate, sleep, until } from '../support/wait.ts';

const rig = useRig();
const { google } = rig;
const question = { question: 'How long does green tea steep?' };

function holdAnswer() {
  const release = gate();
  google.on('chat', (exchange) => release.opened.then(() => exchange.proceed()));
  return release.open;
}

test.skipIf(!hasRecordings)('a recorded notebook and answer pass through the whole chain', async () => {
  const [notebook, answer] = [recorded('chat_next_steps', 0), recorded('chat_next_steps', 3)];
  rig.allow([notebook.request.params[0]]);
  google.on('rLM1Ne', (exchange) => exchange.http(200, notebook.response.body), { times: 9 });
  google.on('chat', (exchange) => exchange.http(200, answer.response.body));
  const agent = await rig.agent();
  expect((await agent.ok('list_notebooks')).notebooks).toMatchObject([
    { title: 'VCR Generation Notebook (Tier 8)', source_count: 11 },
  ]);
  await agent.ok('select_notebook', { title: 'vcr generation notebook (tier 8)' });
  const result = await agent.ok('query_notebook', { question: answer.request.params[1] });
  expect(result.answer).toBe(rawResult(answer)[0][0]);
  expect(result.sources.slice(1, 4).map((source: any) => source.title)).toEqual([
    'NotebookLM - Wikipedia',
    'probe-mdhrnpzs.txt',
    'Codex UI Selector Integration Probe',
  ]);
  expect(result.sources.map((source: any) => squeezed(source.excerpt))).toEqual(
    rawResult(answer)[1].map((detail: any) => squeezed(runTexts(detail[4]).join(''))),
  );
  expect(google.requests('chat')[0]!.params[0]).toEqual(answer.request.params[0]);
});

test("a question costs two requests, carries the site's origin and stays out of the user's chat", async () => {
  const notebook = rig.notebook();
  const note = google.addNote(notebook, 'Pasted', 'Oolong is half oxidised.', { isSource: true });
  google.addNote(notebook, 'Private thought', 'Not a source.');
  const agent = await rig.agentOn(notebook);
  await agent.ok('get_health');
  google.log = [];
  const result = await agent.ok('query_notebook', question);
  expect(result.sources).toEqual([
    { index: 1, source_id: notebook.sources[0]!.id, title: 'Tea', excerpt: 'Green tea steeps for two minutes.' },
    { index: 2, source_id: note.id, title: 'Pasted', excerpt: 'Oolong is half oxidised.' },
  ]);
  expect(result).toMatchObject({ notebook_id: notebook.id, notebook_title: 'Field guide' });
  expect(google.log.map(({ call }) => call).filter((call) => call !== 'accounts')).toEqual(['rLM1Ne', 'chat']);
  expect(google.requests('chat')[0]!.headers).toMatchObject({
    origin: 'https://notebook.google.com',
    referer: 'https://notebook.google.com/',
  });
  expect(notebook.visibleChat).toEqual([]);
  expect((await agent.ok('read_source', { source_id: note.id })).text).toBe('Oolong is half oxidised.');
});

test.each([
  ['Let me think about this. ', 'Two minutes [1].'],
  ['Déjame pensarlo despacio. ', 'Dos minutos [1].'],
])('long thinking (%s), a pause, then a short answer gives the answer alone', async (thinking, answer) => {
  const notebook = rig.notebook();
  google.on('chat', async (exchange) => {
    await exchange.stream(
      GUARD + chunk([resultFrame('chat', snapshot(thinking.repeat(200), [], { last: false, kind: 2 }))]),
    );
    await sleep(500);
    exchange.response.end(
      chunk([resultFrame('chat', snapshot(answer, [{ sourceId: notebook.sources[0]!.id, blocks: [] }]))]),
    );
  });
  expect((await (await rig.agentOn(notebook)).ok('query_notebook', question)).answer).toBe(answer);
});

test('two questions at once each get their own answer', async () => {
  const notebook = rig.notebook();
  notebook.visibleChat.push('An earlier question');
  const release = holdAnswer();
  const agent = await rig.agentOn(notebook);
  const first = agent.ok('query_notebook', { question: 'first' });
  await until('the first question', () => google.requests('chat').length);
  expect((await agent.ok('query_notebook', { question: 'second' })).answer).toContain('"second"');
  release();
  expect((await first).answer).toContain('"first"');
  expect(new Set(google.requests('chat').map(({ params }) => params[4])).size).toBe(2);
});

test('a slow answer is IN_PROGRESS, with progress, and Google is asked once', async () => {
  const agent = await rig.agentOn(rig.notebook(), ['--wait', '1.5']);
  const release = holdAnswer();
  const progress: unknown[] = [];
  const waiting = await agent.call('query_notebook', question, { onprogress: ({ message }) => progress.push(message) });
  expect(waiting.error).toMatchObject({ code: 'IN_PROGRESS', retryable: true });
  expect(progress).toContain('Asking 1 source');
  release();
  await sleep(200);
  expect((await agent.ok('query_notebook', question)).answer).toContain('two minutes');
  expect(google.requests('chat')).toHaveLength(1);
  await agent.ok('query_notebook', question);
  expect(google.requests('chat')).toHaveLength(2);
});

test('a client that cancels and asks again joins the first question', async () => {
  const agent = await rig.agentOn(rig.notebook());
  const release = holdAnswer();
  const controller = new AbortController();
  const cancelled = agent.call('query_notebook', question, { signal: controller.signal }).catch(() => 'cancelled');
  await until('the question', () => google.requests('chat').length);
  controller.abort();
  expect(await cancelled).toBe('cancelled');
  await sleep(50);
  const again = agent.ok('query_notebook', question);
  release();
  await again;
  expect(google.requests('chat')).toHaveLength(1);
});

test('a cancelled read is cancelled at Google too', async () => {
  const agent = await rig.agentOn(rig.notebook());
  await agent.ok('get_health');
  const [controller, closed] = [new AbortController(), gate<string>()];
  google.on('rLM1Ne', ({ request }) => {
    request.stream.on('close', () => closed.open('closed'));
    controller.abort();
  });
  await agent.call('list_sources', {}, { signal: controller.signal }).catch(() => {});
  expect(await Promise.race([closed.opened, sleep(10_000)])).toBe('closed');
});

test('an uncollected answer is withheld once its notebook has left the allowlist', async () => {
  const agent = await rig.agentOn(rig.notebook(), ['--wait', '1']);
  const release = holdAnswer();
  expect((await agent.error('query_notebook', question)).code).toBe('IN_PROGRESS');
  release();
  rig.allow([]);
  expect((await agent.error('query_notebook', question)).code).toBe('ALLOWLIST_DENIED');
});

test('a request_key gives the same answer again, and refuses another question', async () => {
  const agent = await rig.agentOn(rig.notebook());
  const first = await agent.ok('query_notebook', { ...question, request_key: 'k' });
  expect(await agent.ok('query_notebook', { ...question, request_key: 'k' })).toEqual({
    ...first,
    kept_at: expect.any(String),
  });
  expect((await agent.error('query_notebook', { question: 'other', request_key: 'k' })).code).toBe(
    'REQUEST_KEY_CONFLICT',
  );
  expect(google.requests('chat')).toHaveLength(1);
});

test('with no source ready, no quota is spent', async () => {
  const notebook = rig.notebook();
  const agent = await rig.agentOn(notebook);
  notebook.sources[0]!.status = 1;
  expect((await agent.error('query_notebook', question)).message).toContain('1 source processing');
  notebook.sources = [];
  expect((await agent.error('query_notebook', question)).message).toContain('notebook is empty');
  expect(google.requests('chat')).toEqual([]);
});

test('what was left out is named; formulas, markers, code and excerpts are untouched', async () => {
  const notebook = rig.notebook();
  google.addSource(notebook, 'Broken', '', { status: 3 });
  google.addSource(notebook, 'Slow', '', { status: 1 });
  const many = Array.from({ length: 7 }, (_, index) => google.addSource(notebook, `S${index + 1}`, 'x'));
  const answer = '**Energy** is $E = m_0 c^2 * x_1$ [2, 3], see [5-7] and `a[1]`.';
  const runs = [
    [
      [
        0,
        9,
        [
          [
            [0, 3, ['Tea 🍵 ']],
            [3, 6, ['is old', [true]]],
            [6, 9, ['[12]', [null, null, null, 'https://example.com/#n']]],
          ],
        ],
      ],
    ],
  ][0]!;
  google.on('chat', (exchange) =>
    exchange.result([
      snapshot(
        answer,
        many.map(({ id }) => ({ sourceId: id, blocks: runs })),
      ),
    ]),
  );
  const result = await (await rig.agentOn(notebook)).ok('query_notebook', question);
  expect(result.answer).toBe(answer);
  expect(result.sources.map(({ index, title }: any) => `${index}${title}`).join()).toBe('2S2,3S3,5S5,6S6,7S7');
  expect(result.sources.at(-1).excerpt).toBe('Tea 🍵 is old[12]');
  expect(result.left_out).toMatchObject([
    { title: 'Broken', status: 'failed' },
    { title: 'Slow', status: 'processing' },
  ]);
  expect(google.requests('chat')[0]!.params[0]).toHaveLength(8);
});

test('60 citations of 2 KB give a bounded result that leads to the rest', async () => {
  const notebook = google.addNotebook(ME, 'Long');
  const passages = Array.from({ length: 60 }, (_, index) => `Passage ${index} `.padEnd(2000, 'z'));
  const { id } = google.addSource(notebook, 'Book', passages.join('\n'));
  rig.allow([notebook.id]);
  const cited = passages.map((text, index) => ({ sourceId: id, start: index * 2000, blocks: blocksOf(text) }));
  google.on('chat', (exchange) => exchange.result([snapshot('All of it [1-60].', cited)]));
  const agent = await rig.agentOn(notebook);
  const result = await agent.ok('query_notebook', question);
  expect(result.sources).toHaveLength(60);
  expect(JSON.stringify(result).length).toBeLessThan(20_000);
  expect(result.truncated).toContain('read_source');
  expect(
    (await agent.ok('read_source', { source_id: id, cursor: result.sources[41].cursor })).text.slice(0, 2000),
  ).toBe(passages[41]);
});

test('a source whose row has no status is asked too', async () => {
  const notebook = rig.notebook();
  Object.assign(notebook.sources[0]!, { status: undefined });
  expect((await (await rig.agentOn(notebook)).ok('query_notebook', { question: 'q' })).sources).toHaveLength(1);
});

test('an answer without citations fails, with its text', async () => {
  google.on('chat', (exchange) => exchange.result([snapshot('The sources do not say.', [])]));
  const error = await (await rig.agentOn(rig.notebook())).error('query_notebook', question);
  expect(error).toMatchObject({ code: 'UNGROUNDED_RESPONSE', answer: 'The sources do not say.' });
});

test('a cut stream and an overlong question are errors, and the server goes on', async () => {
  const agent = await rig.agentOn(rig.notebook());
  google.on('chat', async (exchange) => {
    await exchange.stream(GUARD + chunk([resultFrame('chat', snapshot('Looks finished.', [], { last: false }))]));
    await sleep(100);
    exchange.drop();
  });
  expect((await agent.error('query_notebook', question)).code).toBe('STREAM_SEVERED');
  expect((await agent.error('query_notebook', { question: 'why '.repeat(2400) })).message).toContain('9600 characters');
  await agent.ok('query_notebook', question);
  expect(google.requests('chat')).toHaveLength(3);
});
