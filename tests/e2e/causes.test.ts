import { expect, onTestFinished, test } from 'vitest';
import { personAt } from '../support/person.ts';
import { ME } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';

const rig = useRig();
const { google } = rig;

const BREAKS: Record<string, (exchange: any) => unknown> = {
  'is empty': (exchange) => exchange.result([]),
  'has another shape': (exchange) => exchange.result(['changed']),
  'is refused': (exchange) => exchange.status(3),
  'has a fault': (exchange) => exchange.status(13),
};

test.each(Object.keys(BREAKS).flatMap((how, index) => [[how, index % 2 ? 'rBs0R' : 'fprTef']]))(
  'when the old listing %s, and %s too, the other paged call gives every notebook',
  async (how, alsoBroken) => {
    for (let number = 0; number < 45; number++) google.addNotebook(ME, `Book ${number}`);
    for (const call of ['wXbhsf', alsoBroken]) google.on(call, BREAKS[how]!, { times: 99 });
    const page = await (await personAt(rig.browser)).open('notebooks');
    await expect.poll(() => page.getByText(/^Book \d+$/).count(), { timeout: 20_000 }).toBe(45);
  },
);

test('when no listing can be read, the page does not say that there are no notebooks', async () => {
  google.addNotebook(ME, 'Book');
  for (const call of ['wXbhsf', 'rBs0R', 'fprTef'])
    google.on(call, (exchange) => exchange.result([['changed']]), { times: 99 });
  const page = await (await personAt(rig.browser)).open('notebooks');
  await page.getByText('unexpected shape').waitFor();
  expect(await page.getByText('No notebooks yet').count()).toBe(0);
});

test('a strange source, note or block is named and loses nothing else; a write refuses', async () => {
  const notebook = rig.notebook(['write']);
  const agent = await rig.agentOn(notebook);
  const [source] = notebook.sources;
  google.addNote(notebook, 'Mine', 'Text');
  const strange = google.addNote(notebook, 'Strange', 'Text');
  Object.assign(strange, { id: 7 });
  expect(await agent.ok('list_notes')).toMatchObject({
    notes: [{ title: 'Mine' }],
    unread: [{ what: 'note', count: 1, items: ['number 2'] }],
  });
  expect((await agent.error('create_note', { content: 'x', idempotency_key: 'k' })).code).toBe('UPSTREAM_SCHEMA_DRIFT');
  notebook.notes.pop();
  source!.blocks = [
    [0, 3, [[[0, 3, ['One']]]]],
    'strange',
    [3, 9, ...Array(12).fill(null), ['new']],
    [9, 12, [[[9, 12, ['Two']]]]],
  ];
  for (const _again of [1, 2])
    expect(await agent.ok('read_source', { source_id: source!.id })).toMatchObject({
      text: 'One\n\nTwo',
      unread: [{ count: 2 }],
    });
  Object.assign(google.addSource(notebook, 'Strange', 'Text'), { id: 7 });
  expect(await agent.ok('list_sources')).toMatchObject({ total: 1, unread: [{ what: 'source', count: 1 }] });
  rig.write('docs/a.md', 'One');
  expect((await agent.error('sync_folder', { path: 'docs' })).code).toBe('UPSTREAM_SCHEMA_DRIFT');
});

test('an unsupported country is not taken for a sign-out', async () => {
  const agent = await rig.agentOn(rig.notebook());
  await agent.ok('list_sources');
  google.signedOutAs = 'unsupported country';
  google.signIn('first', []);
  expect(await agent.error('list_sources')).toMatchObject({ reason: 'unsupported_country', retryable: false });
  expect((await rig.cli(['doctor'])).stdout).toContain('country');
});

test('with site access "On click", ask and doctor say so', async () => {
  const notebook = rig.notebook();
  const page = await (await personAt(rig.browser)).visit('chrome://extensions');
  const { extension_id: extensionId } = rig.browser.options.extension;
  const setAccess = (hostAccess: string) =>
    page.evaluate(
      `chrome.developerPrivate.updateExtensionConfiguration(${JSON.stringify({ extensionId, hostAccess })})`,
    );
  await setAccess('ON_CLICK');
  try {
    expect((await rig.cli(['ask', 'Why?', '--notebook', notebook.id])).stderr).toContain('"Site access"');
    expect((await rig.cli(['doctor'])).stdout).toContain('"Site access"');
  } finally {
    await setAccess('ON_ALL_SITES');
  }
  expect((await rig.cli(['ask', 'Why?', '--notebook', notebook.id])).status).toBe(0);
});

test('get_health names a frozen browser', async () => {
  const agent = await rig.agent();
  await agent.ok('get_health');
  const { browserPid } = rig.browser.relay()!;
  process.kill(browserPid, 'SIGSTOP');
  onTestFinished(() => void process.kill(browserPid, 'SIGCONT'));
  expect(await agent.ok('get_health')).toMatchObject({ connected: false, problem: { reason: 'browser_frozen' } });
});

test('a connected Drive is told on the page and in the selection, and a failure of that read changes nothing', async () => {
  const notebook = rig.notebook();
  const select = async () => (await rig.agent()).ok('select_notebook', { notebook_id: notebook.id });
  notebook.hasDriveConnected = false;
  expect(await select()).not.toHaveProperty('warning');
  notebook.hasDriveConnected = true;
  expect((await select()).warning).toContain('Drive');
  await (await (await personAt(rig.browser)).open('notebooks')).getByText('has Google Drive connected').waitFor();
  google.on('EEr8Nb', (exchange) => exchange.status(3), { times: 9 });
  expect(await select()).toMatchObject({ notebook_id: notebook.id, project_saved: true });
});
