import { expect, test } from 'vitest';
import { useRig } from '../support/use-rig.ts';
import { gate, sleep } from '../support/wait.ts';
import { writerOn } from '../support/writer.ts';

const rig = useRig();
const { google } = rig;

/** Makes a call whose reply Google holds back until the client has been told IN_PROGRESS. */
async function slow(call: string, tool: string, args: Record<string, unknown>) {
  const writer = await writerOn(rig, ['write'], ['--wait', '2']);
  await writer.agent.ok('list_sources');
  const told = gate();
  google.on(call, async (exchange) => told.opened.then(await exchange.apply()));
  expect((await writer.agent.error(tool, args)).code).toBe('IN_PROGRESS');
  const end = async () => {
    told.open();
    await sleep(500);
  };
  return { ...writer, end, again: () => writer.agent.call(tool, args) };
}

test.each(['running', 'ended'])('a file that changed while its upload was %s is another request', async (state) => {
  rig.write('a.pdf', '%PDF old');
  const { notebook, end, again } = await slow('upload-bytes', 'add_source', {
    type: 'file',
    content: 'a.pdf',
    idempotency_key: 'k',
  });
  if (state === 'ended') await end();
  rig.write('a.pdf', '%PDF new');
  const [result] = await Promise.all([again(), sleep(300).then(end)]);
  expect([result.error.code, notebook.sources.length]).toEqual(['REQUEST_KEY_CONFLICT', 2]);
});

test('a write that ended uncollected is `ok` only if it still stands', async () => {
  const { notes, end, again } = await slow('CYK0Xb', 'create_note', { content: 'Words', idempotency_key: 'k' });
  await end();
  notes()[0]!.deleted = true;
  expect((await again()).error.code).toBe('NOT_FOUND');
});

test('a listing is read again', async () => {
  const { notebook, end, again } = await slow('rLM1Ne', 'list_sources', {});
  await end();
  google.addSource(notebook, 'Coffee', 'Roasted');
  const result = await again();
  expect([result.total, result.kept_at]).toEqual([2, undefined]);
});

test('an answer says that it was kept', async () => {
  const { notebook, end, again } = await slow('chat', 'query_notebook', { question: 'tea' });
  await end();
  google.addSource(notebook, 'Coffee', 'Roasted');
  expect(Date.now() - Date.parse((await again()).kept_at)).toBeGreaterThan(100);
  expect(google.requests('chat')).toHaveLength(1);
});

test('an answer is dropped once a source that it drew on has changed in the web app', async () => {
  const { notebook, end, again } = await slow('chat', 'query_notebook', { question: 'tea' });
  await end();
  Object.assign(notebook.sources[0]!, { text: 'Tea is new.', revision: crypto.randomUUID() });
  const { answer, kept_at } = await again();
  expect([answer, kept_at]).toEqual([expect.stringContaining('Tea is new.'), undefined]);
});
