import { readFileSync, rmSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { expect, test } from 'vitest';
import { expectAccessible, personAt } from '../support/person.ts';
import { rawServer } from '../support/raw-server.ts';
import { ME, WORK } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { sleep, until } from '../support/wait.ts';

const rig = useRig();
const { google } = rig;
const HTML = '<img src=x onerror="document.title=1"><b>Plans</b>';
const allowlistText = () => readFileSync(rig.config('allowlist.json'), 'utf8');
const agentNamed = (name: string, args: string[] = []) =>
  rig.agent(args, { client: new Client({ name, version: '1' }) });

test('the pages say when there is nothing, when signed out and when the allowlist is broken', async () => {
  rmSync(rig.config('allowlist.json'), { force: true });
  const person = await personAt(rig.browser);
  const shows = async (name: 'popup' | 'notebooks', text: string, state: string) => {
    const page = await person.open(name);
    await page.getByText(text).waitFor();
    await expectAccessible(page, `${name}-${state}`);
    return page;
  };
  await shows('notebooks', 'No notebooks yet', 'empty');
  await shows('popup', `Signed in as ${ME}`, 'empty');
  google.addNotebook(ME, 'Field guide');
  rig.write(rig.config('allowlist.json'), '{"notebooks": [');
  expect(
    await (await shows('notebooks', 'Field guide', 'broken')).getByRole('checkbox', { name: /Field/ }).isDisabled(),
  ).toBe(true);
  await expect.poll(person.badge).toBe('!');
  rig.allow([]);
  google.signIn('first', []);
  await shows('notebooks', 'not signed in', 'signed-out');
  await shows('popup', 'Signed out', 'signed-out');
});

test("the popup allows the current tab's notebook", async () => {
  rig.allow([]);
  const notebook = google.addNotebook(ME, 'Field guide');
  const person = await personAt(rig.browser);
  const popup = await person.open('popup');
  await person.visit(`https://notebook.google.com/notebook/${notebook.id}?authuser=0`);
  await popup.reload();
  await popup.getByRole('button', { name: 'Allow this notebook' }).dispatchEvent('click');
  await until('the entry', () => allowlistText().includes(notebook.id));
  expect(JSON.parse(allowlistText()).notebooks).toEqual([
    { id: notebook.id, title: 'Field guide', account: ME, allow: [], confirm: false },
  ]);
});

test('a person switches and releases a lock, and releases a write', async () => {
  const [first, second] = [google.addNotebook(ME, 'HTTP client design'), google.addNotebook(ME, 'Incident reviews')];
  rig.allow([first, second].map(({ id }) => ({ id, account: ME, allow: ['write'] })));
  const agent = await agentNamed('claude-desktop', ['--notebook', first.id]);
  const note = { title: 'Retry policy', content: 'Three times', idempotency_key: 'k' };
  google.on('CYK0Xb', (exchange) => exchange.drop());
  expect((await agent.error('create_note', note)).code).toBe('MUTATION_UNKNOWN');
  expect((await agent.error('select_notebook', { notebook_id: second.id })).code).toBe('SESSION_LOCKED');
  const person = await personAt(rig.browser);
  await expect.poll(person.badge).toBe('2');
  const popup = await person.open('popup');
  const click = (within: string, name: string) =>
    popup.getByRole('listitem').filter({ hasText: within }).getByRole('button', { name }).press('Enter');
  await popup.getByRole('button', { name: 'Check again' }).click();
  await popup.getByText('no sign that it was done').waitFor();
  await expectAccessible(popup, 'popup-full');

  await click('Retry policy', 'Release');
  await popup.getByText('Unresolved writes').waitFor({ state: 'detached' });
  expect([(await agent.ok('create_note', note)).note_id]).toEqual(first.notes.map(({ id }) => id));
  await click('Asked for', 'Switch');
  await popup.getByText('Locked to Incident reviews').waitFor();
  expect((await agent.ok('list_sources')).notebook_id).toBe(second.id);
  expect((await agent.error('create_note', note)).message).toContain(`notebook_id ${second.id}`);
  await click('Locked to', 'Release');
  await popup.getByText('No notebook selected').waitFor();
  expect((await agent.error('list_sources')).code).toBe('SESSION_UNLOCKED');
  await agent.ok('select_notebook', { notebook_id: first.id });
  await expect.poll(person.badge).toBe('');
  await agent.client.close();
  await popup.getByText('None yet').waitFor();
});

test('a notebook with confirm waits for a click; denying or closing the window refuses', async () => {
  const notebook = rig.notebook([], HTML);
  rig.allow([{ id: notebook.id, confirm: true }]);
  const person = await personAt(rig.browser);
  const newAgent = () => agentNamed(`${HTML}\x1b[2J`, ['--notebook', notebook.id]);
  const agent = await newAgent();
  expect([(await agent.ok('get_health')).state, person.windows().length]).toEqual(['DISCOVERY_ONLY', 0]);
  for (const refuse of [() => person.answer('Deny'), async () => (await person.approval()).close()]) {
    const [error] = await Promise.all([(await newAgent()).error('list_sources'), refuse()]);
    expect(error.code).toBe('APPROVAL_DENIED');
  }
  const listing = agent.ok('list_sources');
  const window = await person.approval();
  await expect.poll(() => window.getByText(HTML).count()).toBe(2);
  await window.getByRole('button', { name: 'Approve', disabled: false }).waitFor();
  await expectAccessible(window, 'approve-select');
  await person.answer('Approve');
  expect((await listing).total).toBe(1);
});

test('a release during a selection does not let it skip the approval', async () => {
  const [held, guarded] = [rig.notebook(), rig.notebook()];
  rig.allow([held.id, { id: guarded.id, confirm: true }]);
  const agent = await rig.agentOn(held);
  await agent.ok('list_sources');
  const popup = await (await personAt(rig.browser)).open('popup');
  const reading = new Promise<any>((resolve) => google.on('rLM1Ne', resolve));
  await agent.error('select_notebook', { notebook_id: guarded.id });
  await popup.getByRole('button', { name: 'Release' }).click();
  await popup.getByText('No notebook selected').waitFor();
  await (await reading).proceed();
  expect((await agent.error('list_sources')).code).toBe('SESSION_UNLOCKED');
});

test('one answer serves all calls that wait for --notebook, and get_health does not wait for it', async () => {
  const notebook = rig.notebook();
  rig.allow([{ id: notebook.id, confirm: true }]);
  const [agent, person] = [await rig.agentOn(notebook), await personAt(rig.browser)];
  const calls = Promise.all(['list_sources', 'list_notes', 'list_artifacts'].map((tool) => agent.error(tool)));
  await person.approval();
  expect((await agent.ok('get_health')).authenticated).toBe(true);
  await person.answer('Deny');
  expect((await calls).map(({ code }) => code)).toEqual(Array(3).fill('APPROVAL_DENIED'));
});

test('after a release a session can move to another profile, and creates only where its account is', async () => {
  const second = await (await rig.addBrowser('second', [WORK])).start();
  const [here, there] = [rig.notebook(), google.addNotebook(WORK, 'Office')];
  rig.allow([here.id, { id: there.id, account: WORK, allow: ['write'] }]);
  const agent = await rig.agentOn(here);
  await agent.ok('list_sources');
  expect((await agent.ok('add_notebook', { url: there.id })).title).toBeUndefined();
  const popup = await (await personAt(rig.browser)).open('popup');
  await popup.getByRole('button', { name: 'Release' }).click();
  await popup.getByText('No notebook selected').waitFor();
  await agent.ok('select_notebook', { notebook_id: there.id });
  expect((await agent.error('create_note', { content: 'c', idempotency_key: 'k' })).message).toContain(
    `notebook_id ${there.id}`,
  );
  const [atWork, person] = [await rig.agent(['--account', WORK]), await personAt(second)];
  const [created] = await Promise.all([
    atWork.ok('create_notebook', { title: 'New', idempotency_key: 'k' }),
    person.answer('Approve'),
  ]);
  expect(created.account).toBe(WORK);
});

test('repeated requests share one window, and past five are refused at once', async () => {
  const { id } = rig.notebook();
  rig.allow([{ id, confirm: true }]);
  const person = await personAt(rig.browser);
  const agents = await Promise.all(Array.from({ length: 7 }, () => rig.agent()));
  const errors: any[] = [];
  const calls = agents.map(async (agent) => errors.push(await agent.error('select_notebook', { notebook_id: id })));
  await until('two refusals', () => errors.length === 2);
  await (await person.approval()).getByText('4 more requests waiting').waitFor();
  expect(person.windows()).toHaveLength(1);
  await person.windows()[0]!.close();
  await Promise.all(calls);
  expect(errors.map(({ code }) => code)).toEqual(Array(7).fill('APPROVAL_DENIED'));
});

test('a web page, another extension, a tool or the socket cannot act for the person', async () => {
  const hidden = google.addNotebook(ME, 'Hidden');
  rig.allow([]);
  const before = allowlistText();
  const edit = { edit: 'allow', entry: { id: hidden.id, account: ME, allow: [], confirm: false }, title: 'x' };
  const other = rig.write(
    `${rig.root}/other/manifest.json`,
    '{"manifest_version":3,"name":"Other","version":"1","background":{"service_worker":"other.js"}}',
  );
  rig.write(other.replace('manifest.json', 'other.js'), 'chrome.runtime.onInstalled.addListener(() => {});');
  const { extension_id, extension_dir } = rig.browser.options.extension;
  const browser = await (
    await rig.addBrowser('second', [ME], [`--load-extension=${extension_dir},${rig.root}/other`])
  ).start();
  const person = await personAt(browser);
  const send = `(async () => chrome.runtime.sendMessage('${extension_id}', ${JSON.stringify({ action: 'edit', input: edit })}))().then(() => 'heard', () => 'refused')`;
  const foreign = await until('the other extension', () =>
    person.context.serviceWorkers().find((worker) => worker.url().endsWith('other.js')),
  );
  const site = await person.visit('https://notebook.google.com/');
  expect([await foreign.evaluate(send), await site.evaluate(send)]).toEqual(['refused', 'refused']);
  expect(await site.evaluate(`fetch('${person.urlOf('approve')}').then(() => 'loaded', () => 'refused')`)).toBe(
    'refused',
  );

  const [server, agent] = [await rawServer(browser), await rig.agent()];
  for (const method of ['edit_allowlist', 'edit', 'decide', 'releaseLock', 'releaseWrite']) {
    for (const params of [edit, { caller: { session: crypto.randomUUID(), client: 'x' }, input: edit }])
      expect((await server.request(method, params)).type).toBe('error');
    expect((await agent.error(method, edit)).code).toBe('INVALID_ARGUMENT');
  }
  server.send({
    type: 'rpc',
    connection: 0,
    message: { type: 'request', id: 1, method: 'edit_allowlist', params: edit },
  });
  await server.closed();
  await sleep(200);
  expect(allowlistText()).toBe(before);
  expect(await (await person.open('popup')).evaluate(send)).toBe('heard');
  expect(allowlistText()).toContain(hidden.id);
});

test('the popup says within seconds that the relay is gone', async () => {
  const person = await personAt(rig.browser);
  const popup = await person.open('popup');
  await popup.getByText('Connected to this computer').waitFor();
  rmSync(rig.config('app/notebooklm-mcp-bridge'));
  await rig.browser.killRelay();
  await popup.getByText('Not connected to this computer').waitFor({ timeout: 5000 });
  await expectAccessible(popup, 'popup-failing');
  await expect.poll(person.badge).toBe('!');
});
