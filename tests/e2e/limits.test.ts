import { once } from 'node:events';
import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LIMITS } from '../../shared/limits.ts';
import { addAudio } from '../simulator/studio.ts';
import { ALL_GRANTS, REPO } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { gate, until } from '../support/wait.ts';

const rig = useRig();
const { google } = rig;
const CAPPED = { NODE_OPTIONS: '--max-old-space-size=128' };

test('every limit is in the docs, with its value', () => {
  const page = readFileSync(join(REPO, 'docs/limits.md'), 'utf8');
  const rows = [...page.matchAll(/^\| `(\w+)` \| ([\d,]+)( MiB)? \|/gm)];
  expect(
    Object.fromEntries(
      rows.map(([, name, digits, unit]) => [name, Number(digits!.replaceAll(',', '')) * (unit ? 2 ** 20 : 1)]),
    ),
  ).toEqual(LIMITS);
});

test('a server with a capped heap refuses each oversized input, sends nothing and goes on', async () => {
  const notebook = rig.notebook(ALL_GRANTS);
  const agent = await rig.agent(['--notebook', notebook.id], { env: CAPPED });
  const sparse = (name: string, size: number) => {
    truncateSync(rig.write(name, 'x'), size + 1);
    return name;
  };
  rig.write(`deep/${'d/'.repeat(LIMITS.syncDepth + 1)}a.md`, 'a');
  sparse('ignoring/.gitignore', 2 ** 33);
  const cases: [string, object, number | string][] = [
    ['ask_question', { question: 'q'.repeat(LIMITS.questionChars + 1) }, LIMITS.questionChars],
    ['create_note', { content: 'n'.repeat(LIMITS.noteChars + 1) }, LIMITS.noteChars],
    ['add_source', { type: 'text', content: 't'.repeat(LIMITS.textChars + 1) }, LIMITS.textChars],
    ['add_source', { type: 'text', content: 'w '.repeat(LIMITS.sourceWords + 1) }, LIMITS.sourceWords],
    ['add_source', { type: 'url', content: 'https://example.com\n'.repeat(300_000) }, LIMITS.urlsPerAdd],
    ['add_source', { type: 'file', content: sparse('big.pdf', LIMITS.fileBytes) }, '200 MiB'],
    ['add_source', { type: 'file', content: sparse('big.txt', 2 ** 33) }, '16 MiB'],
    ['delete_source', { source_ids: Array(1_000_000).fill('') }, 2000],
    ['sync_folder', { path: 'deep' }, LIMITS.syncDepth],
    ['sync_folder', { path: 'ignoring' }, '2 MiB'],
  ];
  for (const [tool, args, limit] of cases) {
    const key = /^(ask|sync)/.test(tool) ? {} : { idempotency_key: 'k' };
    expect(await agent.error(tool, { ...args, ...key }), `${tool} ${limit}`).toMatchObject({
      code: 'INVALID_ARGUMENT',
      message: expect.stringContaining(`${limit}`),
    });
  }
  expect([(await agent.ok('list_sources')).total, notebook.notes]).toEqual([1, []]);
});

test('a line that never ends stops a capped server with a message, not a crash', async () => {
  const server = rig.spawn([], CAPPED);
  server.stdin.on('error', () => {}).write(Buffer.alloc(LIMITS.frameBytes + 1, 'a'));
  expect([`${await once(server.stderr, 'data')}`, await once(server, 'exit')]).toEqual([
    expect.stringContaining('32 MiB'),
    [0, null],
  ]);
});

test('a reply, a frame of an answer or a download that is too large is refused', async () => {
  const notebook = rig.notebook();
  addAudio(notebook, 'Audio');
  const agent = await rig.agent(['--notebook', notebook.id], { env: CAPPED });
  for (const call of ['cFji9', 'chat'])
    google.on(call, (exchange) => exchange.http(200, Buffer.alloc(LIMITS.replyBytes + 1, '[')));
  google.on('media', (exchange) => exchange.stream('a', { 'content-length': `${LIMITS.downloadBytes + 1}` }));
  for (const error of [
    await agent.error('list_notes'),
    await agent.error('ask_question', { question: 'q' }),
    await agent.error('download_audio'),
  ])
    expect(error.code).toBe('RESOURCE_EXHAUSTED');
  await agent.ok('list_sources');
});

test('calls past the number that may run are refused at once', async () => {
  const agent = await rig.agent(['--notebook', rig.notebook().id], { env: CAPPED });
  await agent.ok('list_sources');
  const [released, codes] = [gate(), [] as string[]];
  google.on('rLM1Ne', (exchange) => released.opened.then(() => exchange.proceed()), { times: 999 });
  const calls = Array.from({ length: LIMITS.runningCalls + 3 }, async () =>
    codes.push((await agent.call('list_sources')).error?.code),
  );
  await until('the refusals', () => codes.length === 3);
  released.open();
  await Promise.all(calls);
  expect(codes.filter(Boolean)).toEqual(Array(3).fill('RESOURCE_EXHAUSTED'));
});

test('a capped HTTP server makes room for new sessions by ending the longest idle one', async () => {
  const { agent: connect, url, headers } = await rig.http([], CAPPED);
  const post = (message: object, session = {}) =>
    fetch(url, {
      method: 'POST',
      headers: { ...headers, ...session, 'content-type': 'application/json' },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, ...message }),
    });
  const [watching, ids] = [await connect(), [] as string[]];
  for (let count = 0; count < LIMITS.httpSessions + 10; count++) {
    const response = await post({
      method: 'initialize',
      params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'n', version: '1' } },
    });
    await response.text();
    ids.push(response.headers.get('mcp-session-id')!);
  }
  const status = async (id: string) => (await post({ method: 'ping' }, { 'mcp-session-id': id })).status;
  expect([await status(ids[0]!), await status(ids[20]!), await watching.client.ping()]).toEqual([404, 200, {}]);
});
