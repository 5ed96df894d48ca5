import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { addAudio } from '../simulator/studio.ts';
import { ME, REPO } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { gate, sleep, until } from '../support/wait.ts';

const rig = useRig();
const { google } = rig;
const INITIALIZE = JSON.stringify({
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'raw', version: '1' } },
});
const toolCall = (name: string, args = {}) =>
  JSON.stringify({ jsonrpc: '2.0', id: 2, method: 'tools/call', params: { name, arguments: args } });
const bin = (name: string, args: string[]) =>
  promisify(execFile)(join(REPO, 'node_modules/.bin', name), args, {
    // The Inspector finds its own package.json only from here.
    cwd: join(REPO, 'node_modules/@modelcontextprotocol/inspector-cli/build'),
    env: { HOME: rig.home, PATH: process.env.PATH },
  });

/** fetch() would not send another Host. */
async function send(
  url: string,
  headers: Record<string, string>,
  body?: string,
  method = 'POST',
  signal?: AbortSignal,
) {
  const [response] = await once(
    request(url, { method, signal, headers: { 'content-type': 'application/json', ...headers } }).end(body),
    'response',
  );
  return { status: response.statusCode, session: response.headers['mcp-session-id'], body: await text(response) };
}

test('50 sessions at once have their own locks and get their own answers', async () => {
  const notebooks = Array.from({ length: 5 }, () => rig.notebook());
  rig.allow(notebooks.map(({ id }) => id));
  const server = await rig.http();
  await Promise.all(
    Array.from({ length: 50 }, async (_, index) => {
      const [agent, { id }] = [await server.agent(), notebooks[index % 5]!];
      await agent.ok('select_notebook', { notebook_id: id });
      expect(await agent.ok('ask_question', { question: `Number ${index}?` })).toMatchObject({
        notebook_id: id,
        answer: expect.stringContaining(`"Number ${index}?"`),
      });
    }),
  );
});

test('each bad request gets its status, and the server goes on', async () => {
  const { url, headers } = await rig.http(['--notebook', rig.notebook().id]);
  const inSession = { ...headers, 'mcp-session-id': (await send(url, headers, INITIALIZE)).session };
  const call = toolCall('list_sources');
  const cases: [number, Record<string, string>, string?, string?][] = [
    [413, inSession, ' '.repeat(17 * 2 ** 20)],
    [413, { ...inSession, 'transfer-encoding': 'chunked' }, ' '.repeat(17 * 2 ** 20)],
    [400, inSession, '{'],
    [400, inSession, '['.repeat(40_000) + ']'.repeat(40_000)],
    [413, inSession, '['.repeat(100_000) + ']'.repeat(100_000)],
    [400, headers, call],
    [400, { ...inSession, 'mcp-protocol-version': '1999-01-01' }, call],
    [404, { ...headers, 'mcp-session-id': 'unknown' }, call],
    [401, { ...inSession, authorization: 'Bearer wrong' }, call],
    [401, {}, INITIALIZE],
    [403, { ...inSession, origin: 'https://foreign.example' }, call],
    [403, { ...inSession, origin: 'http://localhost:1' }, call],
    [403, { ...inSession, origin: 'http://rebound.example', host: 'rebound.example' }, call],
    [405, inSession, call, 'PUT'],
    [200, { ...inSession, host: 'host.docker.internal:3000' }, call],
    [200, inSession, undefined, 'DELETE'],
    [404, inSession, call],
  ];
  for (const [index, [status, headers, body, method]] of cases.entries())
    expect((await send(url, headers, body, method)).status, `case ${index}`).toBe(status);
});

test('--no-auth is for loopback alone', async () => {
  expect(await rig.cli(['--transport', 'http', '--host', '0.0.0.0', '--no-auth'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('loopback'),
  });
  const { url } = await rig.http(['--no-auth']);
  expect([
    (await send(url, { host: 'rebound.example' }, INITIALIZE)).status,
    (await send(url, {}, INITIALIZE)).status,
  ]).toEqual([403, 200]);
});

test('a caller that hangs up and asks again gets the first answer', async () => {
  const { url, headers } = await rig.http(['--notebook', rig.notebook().id]);
  const inSession = { ...headers, 'mcp-session-id': (await send(url, headers, INITIALIZE)).session };
  const [answered, hangUp] = [gate(), new AbortController()];
  google.on('chat', (exchange) => answered.opened.then(() => exchange.proceed()));
  const first = send(url, inSession, toolCall('ask_question', { question: 'q' }), 'POST', hangUp.signal).catch(
    () => {},
  );
  await until('the question', () => google.requests('chat').length);
  hangUp.abort();
  await first;
  await sleep(200);
  answered.open();
  expect((await send(url, inSession, toolCall('ask_question', { question: 'q' }))).body).toContain('AI-GENERATED');
  expect(google.requests('chat')).toHaveLength(1);
});

test('a cancelled request ends, and its batch still gets the other replies', async () => {
  const { url, headers } = await rig.http(['--notebook', rig.notebook().id]);
  const inSession = { ...headers, 'mcp-session-id': (await send(url, headers, INITIALIZE)).session };
  google.on('chat', () => {});
  const batch = send(
    url,
    inSession,
    `[${toolCall('ask_question', { question: 'q' })},{"jsonrpc":"2.0","id":3,"method":"ping"}]`,
  );
  await until('the question', () => google.requests('chat').length);
  await send(url, inSession, '{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":2}}');
  expect(JSON.parse((await batch).body)).toMatchObject([
    { id: 3, result: {} },
    { id: 2, error: { code: -32800 } },
  ]);
});

test("a download's url needs the token, and only --root folders count", async () => {
  const notebook = rig.notebook();
  rig.allow([{ id: notebook.id, account: ME, allow: ['write'] }]);
  addAudio(notebook, 'Thé "vert"\r\nX-Evil: 1');
  const { agent: connect, headers } = await rig.http(['--notebook', notebook.id]);
  const agent = await connect();
  const { url, size, file_path } = await agent.ok('download_audio');
  const [open, closed] = [await fetch(url, { headers }), await fetch(url)];
  expect([closed.status, (await open.arrayBuffer()).byteLength, open.headers.get('x-evil'), file_path]).toEqual([
    401,
    size,
    null,
    undefined,
  ]);
  for (const destination_dir of [rig.project, '~/Downloads'])
    expect((await agent.error('download_audio', { destination_dir })).message).toContain('--root');
  expect(
    (await agent.error('add_source', { type: 'file', content: rig.write('a.txt', 'a'), idempotency_key: 'k' })).message,
  ).toContain('--root');
});

test('the tool list is small, flat and described; --tools core has ten, and no other can be called', async () => {
  const { tools } = await (await rig.agent()).client.listTools();
  expect(JSON.stringify(tools).length).toBeLessThan(20_000);
  expect(JSON.stringify(tools)).not.toMatch(/anyOf|oneOf|\$ref/);
  const core = await rig.agent(['--tools', 'core']);
  expect(
    (await core.client.listTools()).tools
      .map(({ name }) => name)
      .sort()
      .join(' '),
  ).toBe(
    'add_source create_note delete_note get_health get_notebook_metadata list_notebooks list_notes list_sources query_notebook select_notebook',
  );
  expect((await core.error('ask_question', { question: 'q' })).message).toContain('There is no tool');
});

test.each(['stdio', 'HTTP'])("the MCP Inspector's CLI lists and asks over %s", async (transport) => {
  const { id } = rig.notebook();
  const server = transport === 'HTTP' && (await rig.http(['--notebook', id]));
  const target = server
    ? [server.url, '--transport', 'http', '--header', `Authorization: Bearer ${server.token}`]
    : [process.execPath, rig.main, '--notebook', id];
  const inspect = async (...args: string[]) =>
    JSON.parse((await bin('mcp-inspector-cli', ['--cli', ...target, '--method', ...args])).stdout);
  expect((await inspect('tools/list')).tools.map(({ name }: any) => name)).toContain('ask_question');
  expect(
    (await inspect('tools/call', '--tool-name', 'ask_question', '--tool-arg', 'question=Green?')).structuredContent
      .answer,
  ).toContain('two minutes');
});

test('the conformance scenarios for a tool server pass', async () => {
  const { url } = await rig.http(['--no-auth']);
  for (const scenario of [
    'server-initialize',
    'ping',
    'tools-list',
    'tools-call-error',
    // The other scenarios for resources read fixtures of their own, or subscribe.
    'resources-list',
    'server-sse-multiple-streams',
    'dns-rebinding-protection',
  ])
    expect((await bin('conformance', ['server', '--url', url, '--scenario', scenario])).stdout, scenario).toMatch(
      /Passed: ([1-9])\/\1, 0 failed/,
    );
});
