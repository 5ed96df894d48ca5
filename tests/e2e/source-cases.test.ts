import { describe, expect, test } from 'vitest';
import { EMPTY_HOST, UNFIT_DRIVE_FILES } from '../simulator/source-writes.ts';
import { useRig } from '../support/use-rig.ts';
import { writerOn } from '../support/writer.ts';

const rig = useRig();
const { google } = rig;

describe('the title of an upload', () => {
  const upload = () => ({ type: 'file', content: rig.write('scan.pdf', '%PDF'), title: 'Minutes' });

  test.each([true, false])('is set once it is ready, and read back (waiting: %s)', async (wait_until_ready) => {
    google.processingMs = 500;
    const { notebook, write } = await writerOn(rig, ['write']);
    const { sources } = await write('add_source', { ...upload(), wait_until_ready });
    expect(sources).toEqual([{ id: notebook.sources[1]!.id, title: 'Minutes', status: 'ready', words: 2 }]);
    expect(notebook.sources[1]!.title).toBe('Minutes');
    expect((await write('delete_source', { source_ids: [sources[0].id] })).ok).toBe(true);
  });

  test("is made up for by a retry, which leaves a person's title alone", async () => {
    const { notebook, write } = await writerOn(rig, ['write']);
    google.on('b7Wfje', (exchange) => exchange.status(8));
    const add = async () => (await write('add_source', upload(), 'key')).sources;
    expect(await add()).toMatchObject([{ title: 'scan.pdf', warning: expect.stringContaining('title is not set') }]);
    expect(await add()).toMatchObject([{ title: 'Minutes' }]);
    notebook.sources[1]!.title = 'Theirs';
    expect(await add()).toMatchObject([{ title: 'Theirs' }]);
    expect(notebook.sources.map(({ title }) => title)).toEqual(['Tea', 'Theirs']);
  });

  test('is set in a sync too', async () => {
    google.processingMs = 500;
    const { notebook, agent } = await writerOn(rig, ['write']);
    rig.write('docs/a.pdf', '%PDF');
    await agent.ok('sync_folder', { path: 'docs' });
    expect(notebook.sources[1]!.title).toContain('project/docs/a.pdf');
  });
});

test.each([
  `https://drive.google.com/file/d/${UNFIT_DRIVE_FILES.leavesNoRow}/view`,
  `https://docs.google.com/document/d/${UNFIT_DRIVE_FILES.leavesFailedRow}/edit`,
  `https://docs.google.com/document/d/${UNFIT_DRIVE_FILES.leavesBareRow}/edit`,
])('%s is to be downloaded, leaves no row and freezes nothing', async (link) => {
  const { notebook, add } = await writerOn(rig);
  const advice = { code: 'INVALID_ARGUMENT', message: expect.stringContaining('Download it') };
  expect((await add('drive', link)).error).toMatchObject(advice);
  expect(notebook.sources).toHaveLength(1);
  const beside = await add('drive', `${link}\nhttps://docs.google.com/document/d/0123456789abcdef/edit`);
  expect(beside).toMatchObject({ sources: [{ status: 'ready' }], failed: [{ item: link, ...advice }] });
  expect([notebook.sources.length, google.requests('izAoDd').length]).toEqual([2, 2]);
});

test('a link that gives less than it seems to says so', async () => {
  const { add } = await writerOn(rig);
  const cases = {
    'https://example.com/playlist?list=1': undefined,
    'https://youtu.be/aaaaaaaaaaa': undefined,
    [`https://${EMPTY_HOST}/gone`]: expect.stringContaining('only 4 words'),
    'https://www.youtube.com/playlist?list=PL1': expect.stringContaining('is a playlist'),
    'https://www.youtube.com/watch?v=bbbbbbbbbbb&list=PL1': expect.stringContaining('not the rest of its playlist'),
    'https://www.youtube.com/@channel': expect.stringContaining('not a single video'),
  };
  const { sources } = await add('url', Object.keys(cases).join('\n'));
  expect(sources.map(({ warning }: any) => warning)).toEqual(Object.values(cases));
  expect(sources.slice(0, 3).map(({ words }: any) => words)).toEqual([124, 2, 4]);
});

test('a URL without its scheme is taken as https, and what is no address is still refused', async () => {
  const { notebook, add } = await writerOn(rig);
  const good = Array.from({ length: 14 }, (_, number) => `https://example.com/${number}`);
  const bare = ['example.org/a?b=c', 'www.example.org:8443/'];
  await add('url', [...good, ...bare].join('\n'));
  expect(notebook.sources.slice(1).map(({ url }) => url)).toEqual([...good, ...bare.map((rest) => `https://${rest}`)]);
  for (const wrong of ['tea', './notes.md', '/etc/a.conf', 'me@example.com', 'file:a.txt', '1.5', 'a.com,b.com'])
    expect((await add('url', wrong)).error.message, wrong).toContain('not an http or https URL');
});

test.each(['txt', 'md', 'csv', 'ps1'])('a .%s file in UTF-16 gives the same source as in UTF-8', async (extension) => {
  const { notebook, add } = await writerOn(rig);
  const text = 'Thé 🍵\nZwei Minuten\n';
  const little = Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
  for (const [name, bytes] of Object.entries({ plain: text, little, big: Buffer.from(little).swap16() }))
    await add('file', rig.write(`${name}.${extension}`, bytes));
  expect(notebook.sources.slice(1).map((source) => source.text)).toEqual([text, text, text]);
});
