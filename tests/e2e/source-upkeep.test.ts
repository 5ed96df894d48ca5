import { describe, expect, test } from 'vitest';
import { addLabel, editedInDrive, labelsOf } from '../simulator/source-upkeep.ts';
import { DEAD_HOST, EMPTY_HOST } from '../simulator/source-writes.ts';
import type { Notebook } from '../simulator/state.ts';
import { FAULTS } from '../support/faults.ts';
import { personAt } from '../support/person.ts';
import { useRig } from '../support/use-rig.ts';
import { writerOn } from '../support/writer.ts';

const rig = useRig();
const { google } = rig;
const PAGE = 'https://example.com/tea';
const page = (notebook: Notebook, title: string, url = PAGE) =>
  google.addSource(notebook, title, 'Old words. '.repeat(40), { type: 5, url });
const doc = (notebook: Notebook, title: string) =>
  google.addSource(notebook, title, 'Old', { type: 1, driveId: `${title}-0123456789` });
const titles = ({ sources }: { sources: { title: string }[] }) => sources.map(({ title }) => title);
const labelling = (notebook: Notebook) => labelsOf(notebook).map(({ name, sourceIds }) => [name, sourceIds]);

describe('list_sources', () => {
  test('shows labels, duplicates and staleness, and filters', async () => {
    const { notebook, agent } = await writerOn(rig, []);
    const [first, copy] = [page(notebook, 'Café'), page(notebook, 'Copy', 'http://www.example.com/tea/')];
    page(notebook, 'Part', `${PAGE}#/two`);
    google.addSource(notebook, 'Broken', '', { status: 3, url: PAGE });
    editedInDrive.set(doc(notebook, 'Edited'), 'New');
    doc(notebook, 'Current');
    addLabel(notebook, 'Week 1', [first, copy]);
    const list = (args = {}) => agent.ok('list_sources', args);
    expect(
      (await list()).sources.map(({ title, labels, duplicate_of, is_stale }: any) => ({
        title,
        labels,
        duplicate_of,
        is_stale,
      })),
    ).toEqual([
      { title: 'Tea' },
      { title: 'Café', labels: ['Week 1'] },
      { title: 'Copy', labels: ['Week 1'], duplicate_of: first.id },
      { title: 'Part' },
      { title: 'Broken' },
      { title: 'Edited', is_stale: true },
      { title: 'Current', is_stale: false },
    ]);
    expect(titles(await list({ status: 'failed' }))).toEqual(['Broken']);
    expect(titles(await list({ label: 'week 1' }))).toEqual(['Café', 'Copy']);
    expect(await list({ label: 'Week 1', query: 'cafe' })).toMatchObject({ total: 1, sources: [{ id: first.id }] });
    expect(await list({ query: 'coffee' })).toMatchObject({ total: 0, message: expect.stringContaining('7 sources') });
    expect((await agent.call('list_sources', { label: 'Week 2' })).error).toMatchObject({
      code: 'NOT_FOUND',
      message: expect.stringContaining('"Week 1"'),
    });
  });

  test('loses nothing else when labels and freshness cannot be read', async () => {
    const { notebook, agent } = await writerOn(rig, []);
    doc(notebook, 'Doc');
    for (const call of ['I3xc3c', 'yR9Yof']) google.on(call, (exchange) => exchange.status(3));
    const listed = await agent.ok('list_sources');
    expect([titles(listed), listed.sources[1].is_stale]).toEqual([['Tea', 'Doc'], undefined]);
    expect(listed.warning).toMatch(/labels.*freshness/);
  });
});

describe('update_source', () => {
  test("with write alone changes the bridge's source, again and again, and nobody else's", async () => {
    const { notebook, write, add } = await writerOn(rig, ['write', 'web']);
    for (const theirs of [{ title: 'Mine' }, { labels: ['Mine'] }, { refresh: true }]) {
      const { error } = await write('update_source', { source_id: page(notebook, 'Theirs').id, ...theirs });
      expect(error.reason).toBe('delete_grant_missing');
    }
    expect([titles(notebook), labelling(notebook)]).toEqual([['Tea', 'Theirs', 'Theirs', 'Theirs'], []]);
    const source_id = (await add('text', 'Words')).sources[0].id;
    const update = { source_id, title: 'New', labels: ['A', 'B', 'b'] };
    expect(await write('update_source', update, 'key')).toMatchObject({ title: 'New', labels: ['A', 'b'], failed: [] });
    expect(await write('update_source', update, 'key')).toMatchObject({ replayed: true });
    await write('update_source', { source_id, labels: ['B', 'C'] });
    expect(labelling(notebook)).toEqual([
      ['A', []],
      ['b', [source_id]],
      ['C', [source_id]],
    ]);
    expect(await write('update_source', { source_id, labels: [] })).toMatchObject({ labels: [] });
    expect((await write('delete_source', { source_ids: [source_id] })).ok).toBe(true);
  });

  test.each([
    ['refused', 1],
    ['throttled', 1],
    ['lost on the way there', 0],
    ['landed, with the reply lost', 1],
    ['landed, with HTTP 503', 1],
    ['landed late', 1],
    ['re-sent by Chrome and refused', 1],
    ['re-sent by Chrome and accepted', 2],
  ] as const)('a new label that is %s stands %i times after a retry', async (fault, copies) => {
    const { notebook, write } = await writerOn(rig);
    const args = { source_id: notebook.sources[0]!.id, labels: ['Fresh'] };
    const land = FAULTS[fault](google, { call: 'agX4Bc', mark: 'Fresh' });
    await write('update_source', args);
    await land?.();
    const { error } = await write('update_source', args);
    const members = labelsOf(notebook).flatMap(({ sourceIds }) => sourceIds);
    expect([error?.code, labelsOf(notebook).length, members]).toEqual(
      copies ? [undefined, copies, [args.source_id]] : ['MUTATION_UNKNOWN', 0, []],
    );
  });

  test('a rename during a refresh is carried over', async () => {
    const { notebook, write } = await writerOn(rig);
    const old = page(notebook, 'Before');
    google.on('izAoDd', (exchange) => {
      old.title = 'Theirs';
      return exchange.proceed();
    });
    await write('update_source', { source_id: old.id, refresh: true });
    expect(titles(notebook)).toEqual(['Tea', 'Theirs']);
  });

  test('of two copies, one that is not ready is the duplicate', async () => {
    const { notebook, agent } = await writerOn(rig);
    const older = google.addSource(notebook, 'Older', '', { type: 5, url: PAGE, status: 1 });
    const ready = page(notebook, 'Ready');
    const { sources } = await agent.ok('list_sources');
    expect(sources.filter(({ duplicate_of }: any) => duplicate_of)).toMatchObject([
      { id: older.id, duplicate_of: ready.id },
    ]);
  });

  test('renews a web page with its title and labels, and a retry finishes what failed', async () => {
    const { notebook, write } = await writerOn(rig);
    const old = page(notebook, 'My title');
    const label = addLabel(notebook, 'A', [old]);
    const renew = () => write('update_source', { source_id: old.id, refresh: true }, 'key');
    google.on('le8sX', (exchange) => exchange.status(8));
    expect(await renew()).toMatchObject({ failed: [{ item: 'labels' }], warning: expect.stringContaining('was kept') });
    expect(notebook.sources).toContain(old);
    const { source_id, replaced } = await renew();
    expect([replaced, label.sourceIds.at(-1)]).toEqual([old.id, source_id]);
    expect(await renew()).toMatchObject({ source_id, replayed: true });
    expect(notebook.sources.slice(1)).toMatchObject([
      { id: source_id, title: 'My title', text: expect.stringContaining('It goes on') },
    ]);
  });

  test('renews a page that was just added', async () => {
    const { notebook, write, add } = await writerOn(rig, ['write', 'web']);
    const old = (await add('url', PAGE)).sources[0].id;
    const { source_id } = await write('update_source', { source_id: old, refresh: true });
    expect([source_id === old, notebook.sources.slice(1).map(({ id }) => id)]).toEqual([false, [source_id]]);
  });

  test('keeps a page that has died or shrunk to an error, and fetches none without the web grant', async () => {
    const { notebook, write } = await writerOn(rig);
    const [dead, moved] = [
      page(notebook, 'Dead', `https://${DEAD_HOST}/`),
      page(notebook, 'Moved', `https://${EMPTY_HOST}/`),
    ];
    expect((await write('update_source', { source_id: dead.id, refresh: true })).ok).toBe(false);
    expect((await write('update_source', { source_id: moved.id, refresh: true })).warning).toContain('was kept');
    expect(notebook.sources.slice(1, 3)).toEqual([dead, moved]);
    const offline = await writerOn(rig, ['write', 'delete']);
    const { error } = await offline.write('update_source', {
      source_id: page(offline.notebook, 'Page').id,
      refresh: true,
    });
    expect(error.grants).toEqual(['web']);
  });

  test('does not believe a refresh that a read does not show', async () => {
    const { notebook, write } = await writerOn(rig);
    const source = doc(notebook, 'Doc');
    editedInDrive.set(source, 'New');
    for (const _try of [1, 2]) google.on('FLmJqe', (exchange) => exchange.result([]));
    const refresh = () => write('update_source', { source_id: source.id, refresh: true }, 'key');
    expect((await refresh()).error.code).toBe('MUTATION_UNKNOWN');
    expect([(await refresh()).ok, source.text]).toEqual([true, 'New']);
  });
});

describe('add_source', () => {
  test("titles a link, names the copy that was there, and leaves a person's title", async () => {
    const { notebook, write } = await writerOn(rig, ['write', 'web']);
    const first = page(notebook, 'First');
    const add = (content = PAGE) => write('add_source', { type: 'url', content, title: 'Mine' }, content);
    expect((await add()).sources).toMatchObject([{ title: 'Mine', duplicate_of: first.id }]);
    notebook.sources[2]!.title = 'Theirs';
    expect((await add()).sources).toMatchObject([{ title: 'Theirs' }]);
    expect((await add(`${PAGE}/1\n${PAGE}/2`)).error.message).toContain('one source');
  });

  test('takes a path a line, and a retry adds only what is missing', async () => {
    const { notebook, add } = await writerOn(rig, ['write']);
    for (const name of ['a.pdf', 'b.pdf', 'c.ts']) rig.write(name, `%PDF ${name}`);
    const paths = 'a.pdf\r\nlate.pdf\n\nb.pdf\nc.ts\na.pdf';
    const added = await add('file', paths, 'key');
    expect([titles(added), added.failed]).toMatchObject([['a.pdf', 'b.pdf', 'c.ts'], [{ item: 'late.pdf' }]]);
    rig.write('late.pdf', '%PDF');
    expect((await add('file', paths, 'key')).failed).toEqual([]);
    expect((await add('file', paths)).replayed).toBe(true);
    expect(titles(notebook).sort()).toEqual(['Tea', 'a.pdf', 'b.pdf', 'c.ts', 'late.pdf']);
    expect((await add('file', 'no.pdf\nnone.pdf')).error.failed).toHaveLength(2);
  });
});

test('read_source gives the guide', async () => {
  const { notebook, agent } = await writerOn(rig, []);
  const { id } = google.addSource(notebook, 'Coffee', 'Roasted beans');
  expect(await agent.ok('read_source', { source_id: id, guide: true })).toMatchObject({
    text: 'This source is about **Coffee**.',
    keywords: ['Roasted', 'beans'],
  });
});

test('a label narrows questions and searches, and an empty one never means all', async () => {
  const { notebook, agent } = await writerOn(rig, []);
  const coffee = google.addSource(notebook, 'Coffee', 'Coffee is roasted.');
  addLabel(notebook, 'Beans', [coffee]);
  addLabel(notebook, 'Empty');
  for (const tool of ['query_notebook', 'ask_question']) {
    await agent.ok(tool, { question: 'How?', label: 'beans' });
    expect(google.log.findLast(({ call }) => call === 'chat')!.params[0]).toEqual([[[coffee.id]]]);
    expect((await agent.call(tool, { question: 'How?', label: 'Empty' })).error.code).toBe('INVALID_ARGUMENT');
  }
  const { passages } = await agent.ok('search_sources', { query: 'tea', label: 'Beans' });
  expect(passages.map(({ source_id }: any) => source_id)).toEqual([coffee.id]);
});

test('undo puts a title and labels back, and leaves the only copy of a refreshed page', async () => {
  const { notebook, write } = await writerOn(rig);
  const source_id = notebook.sources[0]!.id;
  addLabel(notebook, 'Old', notebook.sources);
  await write('update_source', { source_id, title: 'Spoiled' });
  await write('update_source', { source_id, labels: ['New'] });
  await write('update_source', { source_id: page(notebook, 'Page').id, refresh: true });
  const person = await personAt(rig.browser);
  const activity = await person.visit(person.urlOf('activity'));
  await activity.getByText('Refreshed the source').first().waitFor();
  await activity.getByRole('button', { name: 'Undo all of this session', exact: true }).first().click();
  await expect.poll(() => titles(notebook), { timeout: 30_000 }).toEqual(['Tea', 'Page']);
  expect(labelling(notebook)).toEqual([
    ['Old', [source_id]],
    ['New', []],
  ]);
});
