import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isWrite } from '../../shared/contracts/contract.ts';
import { FAULTS } from '../support/faults.ts';
import { expectAccessible, personAt } from '../support/person.ts';
import { ALL_GRANTS, ME, WORK } from '../support/rig.ts';
import { NOTEBOOK_TOOLS, sampleArguments } from '../support/sample-arguments.ts';
import { useRig } from '../support/use-rig.ts';
import { sleep, until } from '../support/wait.ts';

const rig = useRig();
const { google } = rig;
const entries = () => JSON.parse(readFileSync(rig.config('allowlist.json'), 'utf8')).notebooks;
const note = (extra = {}) => ({ content: crypto.randomUUID(), idempotency_key: crypto.randomUUID(), ...extra });
const LONG = `Recipes ${'of a very long winter '.repeat(9)}`.trim();

async function start(firstGrants: string[] = []) {
  const books = ['Work', 'Tax returns', LONG, 'Recipes', 'מתכונים 2027'].map((title) => google.addNotebook(ME, title));
  for (const book of books) google.addSource(book, 'Tea', `Tea is brewed in book ${books.indexOf(book)}.`);
  const allow = (index: number) => (index ? ALL_GRANTS : firstGrants);
  const allowed = books.map(({ id }, index) => ({ id, account: ME, allow: allow(index) }));
  rig.allow(allowed);
  const [agent, person] = [await rig.agentOn(books[0]!), await personAt(rig.browser)];
  const request = (to: string, args = {}) => agent.call('request_access', { to, ...args });
  return { books, allowed, agent, person, request, held: books[0]!, recipes: books[3]! };
}

test('one call and one click switch; grants do not follow, and writes then name their notebook', async () => {
  const { agent, person, request, held, recipes } = await start();
  expect((await agent.ok('list_notebooks')).user_prompt).toContain('hidden');
  expect((await agent.error('list_sources', { notebook_id: recipes.id })).message).toContain('request_access');
  const asking = request('switch', { notebooks: ['recipes'], reason: '<b>For dinner</b>' });
  const window = await person.approval();
  for (const text of ['<b>For dinner</b>', rig.project, 'test-agent']) await window.getByText(text).waitFor();
  await expectAccessible(window, 'approve-switch');
  await person.answer('Approve');
  expect((await asking).notebooks).toMatchObject([{ id: recipes.id, title: 'Recipes' }]);
  expect((await agent.error('create_note', note())).reason).toBe('notebook_switched');
  await agent.ok('create_note', note({ notebook_id: recipes.id }));
  expect((await agent.error('list_sources', { notebook_id: held.id })).code).toBe('SESSION_LOCKED');
  expect(agent.heard.join()).not.toMatch(/Tax returns|winter|[0-9a-f]{64}/);
});

test('a lent notebook can be read and asked, takes no write, and is gone with the session or its entry', async () => {
  const { books, allowed, agent, person, request, held, recipes } = await start(['write', 'web']);
  held.members.push(WORK);
  const asking = request('read', { notebooks: [recipes.id, 'מתכונים'] });
  await (await person.approval()).getByText(/is shared and has the grant Web/).waitFor();
  await expectAccessible(await person.approval(), 'approve-read');
  await person.answer('Approve');
  expect((await asking).notebooks.map(({ id }: any) => id).sort()).toEqual([recipes.id, books[4]!.id].sort());
  expect((await agent.ok('list_notebooks')).notebooks.filter(({ lent }: any) => lent)).toHaveLength(2);

  const before = structuredClone({ ...recipes, visibleChat: [] });
  for (const [name, contract] of NOTEBOOK_TOOLS) {
    const { error } = await agent.call(name, { ...sampleArguments(contract), notebook_id: recipes.id });
    if (isWrite(contract) || name === 'read_chat') expect(error?.code, name).toBe('SESSION_LOCKED');
    else expect(error?.code ?? 'ok', name).not.toMatch(/^(SESSION|ALLOWLIST)/);
  }
  expect(recipes).toEqual(before);
  const answer = await agent.ok('query_notebook', { question: 'Tea?', notebook_id: recipes.id });
  expect(answer).toMatchObject({ notebook_id: recipes.id, sources: [{ source_id: recipes.sources[0]!.id }] });
  expect((await agent.error('read_source', { source_id: recipes.sources[0]!.id })).code).toBe('NOT_FOUND');
  expect((await agent.error('list_sources', { notebook_id: books[1]!.id })).code).toBe('SESSION_LOCKED');
  expect((await (await rig.agentOn(held)).error('list_sources', { notebook_id: recipes.id })).code).toBe(
    'SESSION_LOCKED',
  );
  rig.allow(allowed.filter(({ id }) => id !== recipes.id));
  expect((await agent.error('list_sources', { notebook_id: recipes.id })).code).toBe('ALLOWLIST_DENIED');
});

test('a slow answer from one notebook is never given for a lent one', async () => {
  const { held, recipes, person } = await start();
  const agent = await rig.agentOn(held, ['--wait', '4']);
  const lend = () => agent.call('request_access', { to: 'read', notebooks: [recipes.id] });
  const [lent] = await Promise.all([lend(), person.answer('Approve')]);
  if (!lent.ok) await lend();
  google.on('chat', (exchange) => sleep(4500).then(() => exchange.proceed()));
  expect((await agent.error('query_notebook', { question: 'Tea?' })).code).toBe('IN_PROGRESS');
  expect((await agent.ok('query_notebook', { question: 'Tea?', notebook_id: recipes.id })).notebook_id).toBe(
    recipes.id,
  );
});

test.each([false, true])('a grant holds for the session, or for good (%s)', async (forGood) => {
  const { agent, person, request, held } = await start();
  expect((await agent.error('create_note', note())).message).toContain('request_access with to "grant"');
  const asking = request('grant', { grants: ['web'] });
  const window = await person.approval();
  await window.getByText('A URL can carry data out').waitFor();
  if (forGood) await window.getByLabel('for good').check();
  else await expectAccessible(window, 'approve-grant');
  await person.answer('Approve');
  expect((await asking).notebooks[0].allow).toEqual(['write', 'web']);
  await agent.ok('create_note', note());
  expect([(await request('grant', { grants: ['write'] })).ok, person.windows()]).toEqual([true, []]);
  expect([entries()[0].allow, (await (await rig.agentOn(held)).call('create_note', note())).ok]).toEqual(
    forGood ? [['write', 'web'], true] : [[], false],
  );
});

test('words that match nothing wait as any others, and after a denial no window opens for a minute', async () => {
  const { person, request, agent } = await start();
  const [blind, hit] = [
    request('read', { notebooks: ['nothing like it'] }),
    sleep(500).then(() => request('read', { notebooks: ['tax'] })),
  ];
  const window = await person.approval();
  await window.getByText('1 more request').waitFor();
  expect(await window.getByRole('button', { name: 'Approve' }).isDisabled()).toBe(true);
  await window.getByRole('button', { name: 'Deny' }).dblclick({ delay: 200 });
  const { error } = await blind;
  await window.getByText('It asked for: tax').waitFor();
  await person.answer('Deny');
  expect((await hit).error).toEqual(error);
  expect([(await request('grant', { grants: ['write'] })).error.reason, person.windows()]).toEqual(['just_denied', []]);
  google.log = [];
  google.latencyMs = 3000;
  const startedAt = Date.now();
  expect((await agent.error('select_notebook', { title: 'Tax returns' })).code).toBe('SESSION_LOCKED');
  expect(Date.now() - startedAt).toBeLessThan(3000);
});

test('an approval narrows nothing that it does not show', async () => {
  const { id } = google.addNotebook(ME, 'Wanted twice');
  rig.allow([]);
  const person = await personAt(rig.browser);
  const agents = [await rig.agent(), await rig.agent()];
  const [first, second] = agents.map((agent) => agent.ok('add_notebook', { url: id }));
  const window = await person.approval();
  await window.getByText('1 more request').waitFor();
  for (const name of [/^Write/, /^Ask first/]) await window.getByRole('checkbox', { name }).check();
  await person.press('Approve');
  await Promise.race([first, second]);
  await window.getByText('1 more request').waitFor({ state: 'detached' });
  await person.answer('Approve');
  await Promise.all([first, second]);
  expect(entries()).toMatchObject([{ id, allow: ['write'], confirm: true }]);
});

test('an approved creation moves the session, holds through a lost reply, and a replay moves nothing', async () => {
  const { agent, person, request, held } = await start();
  const land = FAULTS['landed late'](google, { call: 'CCqFvf', mark: 'Plans' } as any);
  const create = () => agent.call('create_notebook', { title: 'Plans', idempotency_key: 'plans' });
  const [lost] = await Promise.all([create(), person.answer('Approve')]);
  expect(lost.error.code).toBe('MUTATION_UNKNOWN');
  await land!();
  const { notebook_id, allow } = await create();
  expect([allow, person.windows()]).toEqual([['write'], []]);
  await agent.ok('create_note', note({ notebook_id }));
  await Promise.all([request('switch', { notebooks: [held.id] }), person.answer('Approve')]);
  expect([(await create()).replayed, (await agent.ok('list_sources')).notebook_id]).toEqual([true, held.id]);
});

test("asking again offers every account, also another profile's, and the session's own first", async () => {
  google.signIn('first', ['other@example.com', ME]);
  const { agent, person } = await start();
  const second = await personAt(await (await rig.addBrowser('second', [WORK])).start());
  const create = () => agent.ok('create_notebook', { title: 'Minutes', idempotency_key: crypto.randomUUID() });
  expect((await Promise.all([create(), person.answer('Approve')]))[0].account).toBe(ME);
  const again = create();
  await (await person.approval()).getByLabel(WORK).check();
  await person.answer('Approve');
  await second.answer('Approve');
  const { account, notebook_id } = await again;
  expect([account, (await agent.ok('list_sources')).notebook_id]).toEqual([WORK, notebook_id]);
  expect((await agent.error('create_note', note())).reason).toBe('notebook_switched');
});

test('behind a smaller request, Approve is in view only with all that it approves', async () => {
  const { agent, person, request } = await start();
  const small = request('grant', { grants: ['write'] });
  const window = await person.approval();
  const big = agent.call('create_notebook', { title: LONG, idempotency_key: 'big' });
  await window.getByText('1 more request').waitFor();
  await person.press('Approve');
  await small;
  await window.getByText('wants to create').waitFor();
  await window.setViewportSize({ width: 360, height: 360 });
  const top = async (locator: any) => (await locator.boundingBox()).y;
  expect(await top(window.getByRole('button', { name: 'Approve' }))).toBeGreaterThan(
    await top(window.getByRole('checkbox', { name: /^Ask first/ })),
  );
  await expectAccessible(window, 'approve-create-narrow');
  await person.answer('Deny');
  await big;
});

test('a request ends when its client cancels or its notebook is removed', async () => {
  const { agent, person, request, allowed, recipes } = await start();
  const cancel = new AbortController();
  agent.call('create_notebook', { title: 'Unwanted', idempotency_key: 'u' }, { signal: cancel.signal }).catch(() => {});
  await (await person.approval()).getByText('Unwanted').waitFor();
  cancel.abort();
  await until('the window to close', () => !person.windows().length);
  const switching = request('switch', { notebooks: [recipes.id] });
  await person.approval();
  rig.allow(allowed.filter(({ id }) => id !== recipes.id));
  await person.answer('Approve');
  expect([(await switching).error.code, google.requests('CCqFvf')]).toEqual(['ALLOWLIST_DENIED', []]);

  rig.allow([{ ...allowed[0], confirm: true }]);
  const selecting = (await rig.agent()).call('select_notebook', { notebook_id: allowed[0]!.id });
  await person.approval();
  rig.allow([]);
  await person.answer('Approve');
  expect((await selecting).error.code).toBe('ALLOWLIST_DENIED');
});

test('a request stands once when the worker restarts', async () => {
  const agent = await rig.agentOn(rig.notebook());
  const asking = agent.ok('request_access', { to: 'grant', grants: ['write'] });
  const windows = async () => (await rig.browser.targets()).filter(({ url }) => url.endsWith('approve.html')).length;
  await until('the window', windows);
  await rig.browser.killWorker();
  await until('the relay', () => rig.browser.relay(), 30_000);
  const person = await personAt(rig.browser);
  await sleep(1500);
  expect(await windows()).toBe(1);
  await person.answer('Approve');
  await asking;
});
