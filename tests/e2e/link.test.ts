import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { rawServer } from '../support/raw-server.ts';
import { ME, Rig, WORK } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { gate, until } from '../support/wait.ts';

// Too long for a socket's path, with spaces, a quote and non-Latin letters.
const rig = useRig(`Zoë's дом ${'long '.repeat(20)}home`);
const { google } = rig;

test('the lock holds when the relay, the worker and the browser die', async () => {
  const [notebook, other] = [google.addNotebook(ME, 'Mine'), google.addNotebook(ME, 'Other')];
  rig.allow([notebook.id, other.id]);
  const agent = await rig.agent();
  await agent.ok('select_notebook', { notebook_id: notebook.id });
  for (const kill of ['killRelay', 'killWorker', 'restart'] as const) {
    await rig.browser[kill]();
    expect((await agent.ok('list_sources')).notebook_id).toBe(notebook.id);
    expect((await agent.error('select_notebook', { notebook_id: other.id })).code).toBe('SESSION_LOCKED');
  }
});

test('a read in flight outlives the relay; a question is not repeated', async () => {
  const agent = await rig.agentOn(rig.notebook());
  await agent.ok('list_sources');
  google.on('rLM1Ne', () => rig.browser.killRelay());
  await agent.ok('list_sources');
  google.on('chat', () => rig.browser.killRelay());
  expect((await agent.error('query_notebook', { question: 'q' })).code).toBe('STREAM_SEVERED');
  await agent.ok('list_sources');
  expect(google.requests('chat')).toHaveLength(1);
});

test('three servers that use the same request ids get their own replies', async () => {
  const notebooks = ['A', 'B', 'C'].map((title) => google.addNotebook(ME, title));
  rig.allow(notebooks.map(({ id }) => id));
  const agents = await Promise.all(notebooks.map((notebook) => rig.agentOn(notebook)));
  const titles = await Promise.all(
    agents.map((agent) =>
      Promise.all(Array.from({ length: 20 }, async () => (await agent.ok('list_sources')).notebook_title)),
    ),
  );
  expect(titles.map((each) => [...new Set(each)])).toEqual([['A'], ['B'], ['C']]);
});

test('20 MB goes each way while another client lists sources', async () => {
  const notebook = rig.notebook();
  const { id } = google.addSource(notebook, 'Big', `${'語'.repeat(999)}\n`.repeat(7000));
  const [reader, lister, raw] = [
    await rig.agentOn(notebook),
    await rig.agentOn(notebook),
    await rawServer(rig.browser),
  ];
  const caller = { session: crypto.randomUUID(), client: 'raw' };
  const [pages, reply] = await Promise.all([
    reader.pages('read_source', { source_id: id, max_chars: 1_000_000 }),
    raw.request('get_health', { caller, input: {}, padding: '語'.repeat(7_000_000) }),
    lister.ok('list_sources'),
  ]);
  expect(
    pages
      .map(({ text }) => text)
      .join('')
      .replaceAll('\n', ''),
  ).toHaveLength(999 * 7000);
  expect(reply.value.connected).toBe(true);
  raw.socket.destroy();
});

test('a malformed frame, a forged message or a wrong secret costs only that connection', async () => {
  const agent = await rig.agentOn(rig.notebook());
  await agent.ok('list_sources');
  const { relayPid, socket } = rig.browser.relay()!;
  for (const bytes of [Buffer.from([3, 0, 0, 0, 123, 123, 123]), Buffer.from([255, 255, 255, 255])]) {
    const raw = await rawServer(rig.browser);
    raw.socket.write(bytes);
    await raw.closed();
  }
  const forger = await rawServer(rig.browser);
  forger.send({ type: 'allowlist', state: { accounts: {}, notebooks: [] } });
  await forger.closed();
  await (await rawServer(rig.browser, 'wrong')).closed();
  await agent.ok('list_sources');
  expect(rig.browser.relay()?.relayPid).toBe(relayPid);
  expect([statSync(socket).mode & 0o777, statSync(rig.config('relays')).mode & 0o777]).toEqual([0o600, 0o700]);
});

test("a session's token is needed, and is no good for another session", async () => {
  const { id } = rig.notebook();
  const raw = await rawServer(rig.browser);
  const [mine, theirs] = [crypto.randomUUID(), crypto.randomUUID()].map((session) => ({ session, client: 'raw' }));
  const { token } = (await raw.request('select_notebook', { caller: mine, input: { notebook_id: id } })).value;
  await raw.request('select_notebook', { caller: theirs, input: { notebook_id: id } });
  const list = (caller: unknown) => raw.request('list_sources', { caller, input: {} });
  expect((await list({ ...mine, token })).type).toBe('result');
  for (const caller of [mine, { ...theirs, token }]) expect((await list(caller)).error.code).toBe('SESSION_UNLOCKED');
  raw.socket.destroy();
});

test('two browser profiles are routed by account', async () => {
  await (await rig.addBrowser('second', [WORK])).start();
  const notebooks = [ME, WORK, 'nobody@example.com'].map((account) => ({
    id: google.addNotebook(account, account).id,
    account,
  }));
  rig.allow(notebooks);
  const agent = await rig.agent();
  expect((await agent.ok('list_notebooks')).notebooks.map(({ account }: any) => account)).toEqual([ME, WORK]);
  expect(await agent.error('select_notebook', { notebook_id: notebooks[2]!.id })).toMatchObject({
    code: 'PERMISSION_DENIED',
  });
  await agent.ok('select_notebook', { title: WORK });
  await agent.ok('list_sources');
  expect(google.requests('rLM1Ne').at(-1)?.account).toBe(WORK);
});

test('a relay of another protocol is a VERSION_MISMATCH', async () => {
  const agent = await rig.agentOn(rig.notebook());
  const bundle = rig.config('app/host/relay.cjs');
  const original = readFileSync(bundle, 'utf8');
  writeFileSync(bundle, `${original.replace(/relay:\{protocol:\w+/, 'relay:{protocol:99')}\n// differs in length`);
  await rig.browser.killRelay();
  const error = await agent.error('list_sources');
  writeFileSync(bundle, original);
  await rig.browser.killRelay();
  expect(error).toMatchObject({ code: 'VERSION_MISMATCH', message: expect.stringContaining('setup') });
  await agent.ok('list_sources');
});

test('the server skips a line that is not JSON, and exits when stdin closes during a call', async () => {
  const server = rig.spawn(['--notebook', rig.notebook().id]);
  const asked = gate();
  google.on('chat', () => asked.open());
  server.stdin.write(
    `not json\n${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'query_notebook', arguments: { question: 'q' } } })}\n`,
  );
  await asked.opened;
  server.stdin.end();
  expect(await once(server, 'exit', { signal: AbortSignal.timeout(2000) })).toEqual([0, null]);
  await until('the relay', () => rig.browser.relay());
});

test('with no browser the tools are listed, and a call says what to do', async () => {
  const bare = new Rig();
  const agent = await bare.agent();
  expect((await agent.client.listTools()).tools.map(({ name }) => name)).toContain('query_notebook');
  expect(await agent.ok('get_health')).toMatchObject({ connected: false, authenticated: false });
  expect(await agent.error('list_notebooks')).toMatchObject({
    code: 'BROWSER_UNAVAILABLE',
    message: expect.stringContaining('start it'),
  });
  await bare.stop();
});
