import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { FAULTS } from '../support/faults.ts';
import { expectAccessible, personAt } from '../support/person.ts';
import { ME, Rig, WORK } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { sleep, until } from '../support/wait.ts';

const rig = useRig();
const { google } = rig;

test('two conversations never mix; history is bounded, a reset empties it, and an idle one expires', async () => {
  const [notebook, other] = [rig.notebook(), rig.notebook()];
  rig.allow([notebook.id, other.id]);
  const server = await rig.http([], { SESSION_TIMEOUT: '2' });
  const [agent, elsewhere] = [await server.agent(), await server.agent()];
  await Promise.all([
    agent.ok('select_notebook', { notebook_id: notebook.id }),
    elsewhere.ok('select_notebook', { notebook_id: other.id }),
  ]);
  const ask = async (question: string, session_id?: string) =>
    (await agent.ok('ask_question', { question, session_id })).session_id;
  const [a, b] = [await ask('a0'), await ask('b0')];
  await Promise.all([1, 2, 3, 4, 5, 6].flatMap((turn) => [ask(`a${turn}`, a), ask(`b${turn}`, b)]));
  for (const { params } of google.requests('chat'))
    expect(JSON.stringify(params[2])).not.toMatch(params[1].startsWith('a') ? /b\d/ : /a\d/);
  const last = () => google.requests('chat').at(-1)!.params;
  const [history, conversation] = [last()[2], last()[4]];
  expect(history).toHaveLength(10);
  expect((await elsewhere.error('ask_question', { question: 'q', session_id: a })).code).toBe('NOT_FOUND');
  google.on('chat', (exchange) => exchange.status(3));
  expect([
    (await agent.ok('ask_question', { question: 'long', session_id: a })).history_shortened,
    last()[2].length,
  ]).toEqual([true, 2]);
  for (const session_id of [a, b]) {
    await agent.ok('reset_session', { session_id });
    await ask('anew', session_id);
    expect([last()[2], last()[4] === conversation]).toEqual([null, false]);
  }
  await sleep(2100);
  expect((await agent.error('ask_question', { question: 'q', session_id: a })).message).toContain('2 idle seconds');
  expect([notebook.visibleChat, google.requests('J7Gthc')]).toEqual([[], []]);
});

test('add_notebook that is denied allows nothing and tells no title', async () => {
  const notebook = google.addNotebook(ME, 'Merger');
  rig.allow([]);
  const [agent, person] = [await rig.agent(), await personAt(rig.browser)];
  const [error] = await Promise.all([agent.error('add_notebook', { url: notebook.id }), person.answer('Deny')]);
  expect([error.code, (await agent.ok('list_notebooks')).notebooks, agent.heard.join().includes('Merger')]).toEqual([
    'APPROVAL_DENIED',
    [],
    false,
  ]);
});

test('import brings in the default and the named accounts, and allows only what is ticked', async () => {
  google.signIn('first', [ME]);
  await (await rig.addBrowser('second', [WORK])).start();
  const [kept, unticked, office] = [
    google.addNotebook(ME, 'Tea handbook'),
    google.addNotebook(ME, 'Diary'),
    google.addNotebook(WORK, 'Office'),
  ];
  rig.allow([]);
  const old = join(rig.home, '.local/share/notebooklm-mcp');
  const entry = (id: string, name: string) => ({
    id: '',
    url: `https://notebooklm.google.com/notebook/${id}?authuser=1`,
    name,
    topics: ['t'],
    use_count: 3,
  });
  rig.write(
    join(old, 'library.json'),
    `\ufeff${JSON.stringify({ version: '1.0.0', notebooks: [entry(kept.id, '茶'), entry(unticked.id, 'Mine'), entry('abcd', 'Typo')] })}`,
  );
  rig.write(join(old, 'accounts/work/library.json'), JSON.stringify({ notebooks: [entry(office.id, 'Job')] }));
  const [first, second] = await Promise.all(rig.browsers.map(personAt));
  const importing = rig.cli(['import', '--json']);
  const window = await first!.approval();
  await window.getByRole('checkbox', { name: /Diary/ }).uncheck();
  await expectAccessible(window, 'approve-allow');
  await first!.press('Approve');
  await until('the next question', () =>
    first!
      .windows()[0]
      ?.getByRole('radio')
      .count()
      .catch(() => 0),
  );
  await first!.answer('Deny');
  await second!.press('Approve');
  await until('the last question', () =>
    second!
      .windows()[0]
      ?.getByText('Office')
      .count()
      .catch(() => 0),
  );
  await second!.answer('Approve');
  expect(JSON.parse((await importing).stdout).libraries).toMatchObject([
    { imported: ['茶'], skipped: [{ name: 'Mine', reason: 'it was not ticked' }, { name: 'Typo' }] },
    { account: 'work', imported: ['Job'] },
  ]);
  expect((await (await rig.agent()).ok('list_notebooks')).notebooks).toMatchObject([
    { id: kept.id, name: '茶', topics: ['t'], allow: [] },
    { id: office.id, account: WORK },
  ]);
  expect((await (await rig.agent(['--account', 'Work'])).ok('list_notebooks')).notebooks).toMatchObject([
    { name: 'Job' },
  ]);
});

test('a broken library is named and left as it is', async () => {
  const notebook = rig.notebook();
  const path = rig.write(rig.config('accounts', ME, 'library.json'), '{"notebooks": [');
  onTestFinished(() => rmSync(path));
  const agent = await rig.agent();
  expect(await agent.ok('list_notebooks')).toMatchObject({
    total: 1,
    library_problem: expect.stringContaining('line 1'),
  });
  expect([
    (await agent.error('add_notebook', { url: notebook.id, name: 'x' })).code,
    readFileSync(path, 'utf8'),
  ]).toEqual(['INVALID_ARGUMENT', '{"notebooks": [']);
});

test.each([undefined, ...Object.keys(FAULTS).filter((name) => !name.includes('upload'))])(
  'create_notebook waits for a click and is sent once (fault: %s)',
  async (fault) => {
    rig.allow([]);
    const title = `Plans ${fault ?? 'for spring'}`;
    const [agent, person] = [await rig.agent(), await personAt(rig.browser)];
    const land = fault && (FAULTS as any)[fault](google, { call: 'CCqFvf', mark: 'Plans' });
    const create = (idempotency_key: string) => agent.call('create_notebook', { title, idempotency_key });
    const first = create(title);
    const window = await person.approval();
    await window.getByText(title).waitFor();
    if (!fault) await expectAccessible(window, 'approve-create');
    expect(google.requests('CCqFvf')).toEqual([]);
    await person.answer('Approve');
    const wasOk = (await first).ok;
    await land?.();
    const [retry] = await Promise.all([
      create(`${title} again`),
      // Once it has been returned, a fresh key may mean another account. Until then the approval holds.
      (wasOk || fault === 'refused') && person.answer('Approve'),
    ]);
    const ids = [...google.notebooks.keys()];
    if (fault === 'lost on the way there') return expect([retry.error.code, ids]).toEqual(['MUTATION_UNKNOWN', []]);
    expect([ids.length, Boolean(retry.warning)]).toEqual(fault?.endsWith('accepted') ? [2, true] : [1, false]);
    expect(ids.filter((id) => agent.heard.join().includes(id))).toEqual([retry.notebook_id]);
    expect((await agent.ok('select_notebook', { notebook_id: retry.notebook_id })).title).toBe(title);
  },
);

test('setup_auth starts the browser that setup found, with the desktop that clients strip', async () => {
  const bare = new Rig();
  onTestFinished(() => bare.stop());
  const started = join(bare.root, 'started');
  chmodSync(bare.write(join(bare.root, 'bin/brave-browser'), `#!/bin/sh\necho "$DISPLAY" > '${started}'\n`), 0o755);
  await bare.cli(['setup', '--json'], { PATH: join(bare.root, 'bin'), DISPLAY: ':77' });
  expect((await (await bare.agent(['--wait', '1'])).error('setup_auth')).message).toContain('Starting the browser');
  expect(readFileSync(started, 'utf8')).toBe(':77\n');
});

test('an uncollected answer does not outlive a reset', async () => {
  const agent = await rig.agentOn(rig.notebook(), ['--wait', '1']);
  const { session_id } = await agent.ok('ask_question', { question: 'First' });
  google.on('chat', (exchange) => sleep(1100).then(() => exchange.proceed()));
  expect((await agent.error('ask_question', { question: 'Next', session_id })).code).toBe('IN_PROGRESS');
  await agent.ok('reset_session', { session_id });
  await agent.ok('ask_question', { question: 'Next', session_id });
  expect(google.requests('chat').map(({ params }) => params[2]?.length)).toEqual([undefined, 2, undefined]);
});
