import { expect, test } from 'vitest';
import { plantedResults } from '../simulator/research.ts';
import { DEAD_HOST } from '../simulator/source-writes.ts';
import { made } from '../simulator/state.ts';
import { replyWith } from '../support/reply-with.ts';
import { useRig } from '../support/use-rig.ts';
import { until } from '../support/wait.ts';
import { writerOn } from '../support/writer.ts';

const rig = useRig();
const { google } = rig;
const page = (name: string, host = 'example.com') => [`https://${host}/${name}`, name, 'About it', 1];

async function withRun(results: unknown, corpus = 1) {
  const writer = await writerOn(rig);
  const addRun = (planted: unknown) => {
    const run = { ...made(), query: 'tea', corpus, mode: 1, status: 2 };
    writer.notebook.runs.push(run);
    plantedResults.set(run, planted);
    return run.id;
  };
  const research_id = addRun(results);
  const importing = (results: unknown, key?: string) => writer.write('import_research', { research_id, results }, key);
  return { ...writer, addRun, research_id, importing };
}

const presence = ({ sources }: any) => sources.map(({ id, already_present }: any) => [id, already_present]);

test('what the notebook has is named and not added, and a result without a URL fails alone', async () => {
  const { notebook, importing } = await withRun([page('old'), [null, 'A book', null, 1], page('new'), page('failed')]);
  const old = google.addSource(notebook, 'Old', 'Words', { type: 5, url: 'http://www.example.com/old/' });
  google.addSource(notebook, 'https://example.com/failed', '', { status: 3 });
  const first = await importing('all', 'key');
  const [fresh, again] = notebook.sources.slice(3).map(({ id }) => id);
  expect(presence(first)).toEqual([
    [fresh, undefined],
    [again, undefined],
    [old.id, true],
  ]);
  expect(first.failed).toMatchObject([{ item: 'result 2: A book', code: 'INVALID_ARGUMENT' }]);
  expect(await importing('all', 'key')).toMatchObject({ ...first, replayed: true });
  expect(presence(await importing('all'))).toEqual([
    [fresh, true],
    [again, true],
    [old.id, true],
  ]);
  expect(presence(await importing([1]))).toEqual([[old.id, true]]);
  expect((await importing([2])).error).toMatchObject({ code: 'INVALID_ARGUMENT', failed: first.failed });
  expect([notebook.sources.length, google.requests('LBwxtb').length]).toEqual([5, 1]);
});

test('one that is present makes the call a success, although the rest fail', async () => {
  const { notebook, importing } = await withRun([page('old'), page('a', DEAD_HOST)]);
  google.addSource(notebook, 'Old', 'Words', { type: 5, url: 'https://example.com/old' });
  expect(await importing('all')).toMatchObject({
    sources: [{ already_present: true }],
    failed: [{ item: page('a', DEAD_HOST)[0] }],
  });
});

test('a Drive file is known by its id', async () => {
  const { notebook, importing } = await withRun([['https://drive.google.com/open?id=0123456789', 'Plan', null, 2]], 2);
  const { id } = google.addSource(notebook, 'Renamed', 'Words', { type: 1, driveId: '0123456789' });
  expect(presence(await importing([1]))).toEqual([[id, true]]);
});

test('a report is not taken for an older source of the same title', async () => {
  const { notebook, importing } = await withRun([[null, 'Tea', null, 5, null, null, ['# Tea', 3]]]);
  expect(presence(await importing([1]))).toEqual([[notebook.sources[1]?.id, undefined]]);
});

test('a strange run or result is named, and the rest keep their numbers', async () => {
  const { agent, addRun, research_id, importing } = await withRun([page('a'), 7, page('c')]);
  const strange = addRun('no list');
  const unreadRun = { what: 'research run', count: 1, items: [strange] };
  expect(await agent.ok('get_research')).toMatchObject({ runs: [{ research_id }], unread: [unreadRun] });
  expect(await agent.ok('get_research', { research_id })).toMatchObject({
    results: [{ index: 1 }, { index: 3, title: 'c' }],
    unread: [unreadRun, { what: 'research result', count: 1, items: ['number 2'] }],
  });
  expect(await importing([2, 3])).toMatchObject({
    sources: [{ url: page('c')[0] }],
    failed: [{ item: 'result 2', code: 'UPSTREAM_SCHEMA_DRIFT' }],
  });
});

test('a run that ends with a strange result gives the others', async () => {
  const { notebook, write } = await writerOn(rig);
  notebook.holdsWork = true;
  const starting = write('start_research', { query: 'tea' });
  await until('the run', () => notebook.runs.length > 0);
  plantedResults.set(Object.assign(notebook.runs[0]!, { status: 2 }), [[[1]], page('b')]);
  expect(await starting).toMatchObject({ status: 'finished', results: [{ index: 2 }], unread_results: [1] });
});

test('a strange passage is named, and the rest are found', async () => {
  const { notebook, agent } = await writerOn(rig);
  const hit = (text: unknown) => [[[[text]]], 1, [[null, 0, 3]]];
  replyWith(google, 'ASU5Oe', [[[7], [notebook.sources[0]!.id, ['odd', hit('Tea'), hit([1])]]]]);
  expect(await agent.ok('search_sources', { query: 'tea' })).toMatchObject({
    passages: [{ text: 'Tea' }],
    unread: [
      { what: 'group of passages', count: 1 },
      { what: 'passage', count: 2, items: ['number 1', 'number 3'] },
    ],
  });
});
