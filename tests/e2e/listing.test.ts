import { expect, test } from 'vitest';
import { ME } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';

const rig = useRig();
const { google } = rig;

test('an allowed notebook that is not recent is listed and can be selected; a lost one is named', async () => {
  const [recent, old, lost] = [
    google.addNotebook(ME, 'Recent'),
    google.addNotebook(ME, 'Old', { isRecent: false }),
    crypto.randomUUID(),
  ];
  rig.allow([recent.id, old.id, lost]);
  const agent = await rig.agent();
  const list = await agent.ok('list_notebooks');
  expect(list.notebooks).toEqual(
    [recent, old].map(({ id, title }) => ({ id, title, account: ME, source_count: 0, allow: [] })),
  );
  expect(list.unavailable).toMatchObject([{ id: lost }]);
  google.on('wXbhsf', (exchange) => exchange.result(['changed']));
  expect((await agent.ok('list_notebooks')).notebooks).toHaveLength(2);
  await agent.ok('select_notebook', {
    notebook_id: `https://notebooklm.google.com/notebook/${old.id.toUpperCase()}/?authuser=1#x`,
  });
  expect((await agent.ok('list_notebooks')).notebooks).toMatchObject([{ id: old.id }]);
});

test('long lists and texts come in pages under 8 KB, and a source is fetched once for all its pages', async () => {
  const notebook = rig.notebook();
  const lines = Array.from({ length: 900 }, (_, index) => `Line ${index} 語😀 of a long book.`);
  const book = google.addSource(notebook, 'Book', lines.join('\n'));
  for (let index = 0; index < 200; index++) google.addSource(notebook, `Source ${index}`, 'x');
  const agent = await rig.agentOn(notebook);
  const [lists, texts] = [await agent.pages('list_sources'), await agent.pages('read_source', { source_id: book.id })];
  expect(lists.flatMap((page) => page.sources.map(({ id }: any) => id))).toEqual(notebook.sources.map(({ id }) => id));
  expect(texts.map((page) => page.text).join('')).toBe(lines.join('\n\n'));
  expect(Math.max(...[...lists, ...texts].map((page) => Buffer.byteLength(JSON.stringify(page))))).toBeLessThan(8192);
  expect(google.requests('hizoJc')).toHaveLength(1);
  Object.assign(book, { text: 'Rewritten.', revision: crypto.randomUUID() });
  expect((await agent.ok('read_source', { source_id: book.id })).text).toBe('Rewritten.');
});

test('a Drive file that was deleted or unshared, and a status that is new, are shown as such', async () => {
  const notebook = rig.notebook();
  for (const driveStatus of [4, 5]) google.addSource(notebook, 'Doc', 'x', { type: 1, driveId: 'd', driveStatus });
  google.addSource(notebook, 'New', 'x', { status: 9, type: 77 });
  const agent = await rig.agentOn(notebook);
  expect((await agent.ok('list_sources')).sources.slice(1)).toMatchObject([
    { drive_status: 'deleted' },
    { drive_status: 'access_denied' },
    { status: 'unknown', type: 'unknown' },
  ]);
  expect(await agent.ok('get_notebook_metadata')).toMatchObject({
    title: 'Field guide',
    source_count: 4,
    ready_source_count: 3,
    summary: expect.stringContaining('4 sources'),
    suggested_questions: ['What do the sources cover?'],
  });
});

test('arguments as clients really send them', async () => {
  const notebook = rig.notebook();
  const { id } = google.addSource(notebook, 'Coffee', 'Coffee is roasted.');
  const agent = await rig.agentOn(notebook);
  const result = await agent.ok('query_notebook', {
    question: 'half a pair \ud83d',
    source_ids: JSON.stringify([id]),
    request_key: null,
  });
  expect(result.sources).toMatchObject([{ title: 'Coffee' }]);
  const tea = google.addSource(notebook, 'Tea', 'Tea is brewed.');
  expect((await agent.ok('query_notebook', { question: 'q', source_ids: [`${id}, ${tea.id}`] })).sources).toHaveLength(
    2,
  );
  expect((await agent.error('query_notebook', { query: 'x' })).message).toContain('question, source_ids, paths');
  expect((await agent.error('query_notebook', {})).message).toContain('question: is required');
  expect((await agent.error('list_sources', { cursor: 'nonsense' })).code).toBe('INVALID_ARGUMENT');
  expect(
    (await agent.error('select_notebook', { notebook_id: `https://example.com/notebook/${notebook.id}` })).code,
  ).toBe('INVALID_ARGUMENT');
  expect((await agent.error('no_such_tool')).message).toContain('list_notebooks');
});

test('a title matches whole, in any case or Unicode form, and only if it is the only match', async () => {
  rig.allow(['Café Straße', 'Twin', 'twin'].map((title) => google.addNotebook(ME, title).id));
  const agent = await rig.agent();
  expect((await agent.error('select_notebook', { title: 'Café' })).code).toBe('NOT_FOUND');
  expect((await agent.error('select_notebook', { title: 'TWIN' })).message).toContain('Several');
  expect((await agent.ok('select_notebook', { title: ' CAFE\u0301 STRASSE' })).title).toBe('Café Straße');
});
