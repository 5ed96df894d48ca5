import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { personAt } from '../support/person.ts';
import { ME } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { sleep } from '../support/wait.ts';

const rig = useRig();
const { google } = rig;
const read = (path: string) => readFileSync(path, 'utf8');
const numbered = (count: number) => Array.from({ length: count }, (_, index) => `Question ${index}?`);
const keyOf = ([sources, question]: any) => `${sources.flat(3).join()} ${question}`;
const asked = () => google.requests('chat').map(({ params }) => keyOf(params));

function papers(count: number, allow: string[] = []) {
  const notebook = rig.notebook(allow);
  for (let paper = 1; paper < count; paper++) google.addSource(notebook, `Paper ${paper}`, `Finding ${paper}.`);
  return notebook;
}

test('400 cells, stopped by the quota and by a killed browser, are each asked once', async () => {
  const notebook = papers(40);
  const run = async () => (await rig.agentOn(notebook)).ok('query_batch', { questions: numbered(10) });
  const refused: string[] = [];
  google.on('chat', (exchange) => exchange.proceed(), { times: 150 });
  google.on('chat', (exchange) => refused.push(keyOf(exchange.params)) && exchange.status(8), { times: 400 });
  const first = await run();
  expect(first).toMatchObject({ stopped: { code: 'RESOURCE_EXHAUSTED' }, counts: { answered: 150, waiting: 250 } });
  expect(refused.length).toBeLessThanOrEqual(3);

  google.clearFaults();
  const inFlight: string[] = [];
  google.on('chat', (exchange) => exchange.proceed(), { times: 100 });
  google.on('chat', ({ params }) => inFlight.push(keyOf(params)) === 3 && rig.browser.stop(), { times: 3 });
  const second = await run();
  await rig.browser.restart();
  expect(second).toMatchObject({ stopped: { code: 'BROWSER_UNAVAILABLE' }, counts: { answered: 250 }, to_ask: 150 });

  const folder = dirname(first.files.csv);
  appendFileSync(join(folder, `progress-${notebook.id.slice(0, 8)}.jsonl`), '\n{"version":1,"outc');
  const last = await run();
  expect(last).toMatchObject({ counts: { answered: 400, failed: 0 }, to_ask: 0, files: first.files });
  expect((await run()).to_ask).toBe(0);
  expect(asked().sort()).toEqual([...new Set(asked()), ...refused, ...inFlight].sort());
  for (const cell of JSON.parse(read(last.files.json)).cells) {
    expect([cell.answer.includes(cell.question), cell.sources[0].source_id]).toEqual([true, cell.source_id]);
  }
  expect(notebook.visibleChat).toEqual([]);
}, 120_000);

test('two runs at once ask each cell once, three at a time, and share a listing', async () => {
  const notebook = papers(10);
  let [open, most] = [0, 0];
  const slowly = async (exchange: any) => {
    most = Math.max(most, ++open);
    await sleep(60);
    open--;
    await exchange.proceed();
  };
  google.on('chat', slowly, { times: 100 });
  const agents = [await rig.agentOn(notebook), await rig.agentOn(notebook)];
  const results = await Promise.all(agents.map((agent) => agent.ok('query_batch', { questions: numbered(4) })));
  expect([...results.map(({ counts }) => counts.answered), asked().length, most]).toEqual([40, 40, 40, 3]);
  expect(google.requests('rLM1Ne').length).toBeLessThan(10);
});

test('a failed cell is named and is alone asked again, and an outage stops the run', async () => {
  const notebook = papers(20);
  google.addSource(notebook, 'Silent', '');
  const agent = await rig.agentOn(notebook);
  google.on('chat', (exchange) => exchange.drop(), {
    when: ({ params }) => keyOf(params).startsWith(notebook.sources[2]!.id),
  });
  const first = await agent.ok('query_batch', { questions: ['Why?'] });
  expect(first).toMatchObject({ counts: { answered: 19, uncited: 1 }, failed: [{ item: 'Paper 2: Why?' }] });
  expect(read(first.files.csv)).toContain('"Paper 2","(Failed: ');
  notebook.sources[0]!.revision = crypto.randomUUID();
  expect((await agent.ok('query_batch', { questions: ['Why?'] })).counts).toMatchObject({ answered: 20, stale: 1 });
  expect(asked()).toHaveLength(22);

  google.on('chat', (exchange) => exchange.drop(), { times: 100 });
  const outage = await agent.ok('query_batch', { questions: ['How?'] });
  expect([outage.stopped.retryable, outage.counts.waiting >= 10]).toEqual([true, true]);
});

test('cells stay text, an edited table is kept, and a sync leaves the folder out', async () => {
  const notebook = rig.notebook(['write']);
  const titles = ['=1+1', ' @SUM(A1)', '-2', '1706.03760', 'March 3', '![x](y) <img>'];
  for (const title of titles) google.addSource(notebook, title, 'Text <img src=x> ![a](b), "quoted".');
  const agent = await rig.agentOn(notebook);
  const { files } = await agent.ok('query_batch', { questions: ['+1?'] });
  const csv = read(files.csv);
  expect(csv.startsWith('\ufeff"source","\'+1?"\r\n')).toBe(true);
  for (const title of titles.slice(0, 5)) expect(csv).toContain(`\r\n"'${title.trim()}","`);
  expect(read(files.markdown)).not.toMatch(/(?<!\\)<img|!\[/);

  rig.write(files.csv, 'My edits');
  const again = await agent.ok('query_batch', { questions: ['+1?'] });
  expect([read(files.csv), read(again.files.csv), again.files.json]).toEqual(['My edits', csv, files.json]);
  expect(basename(again.files.csv)).toMatch(/^answers-2-[0-9a-f]{8}\.csv$/);
  rig.write('mine.md', 'Mine');
  expect((await agent.ok('sync_folder', { path: '.', dry_run: true })).added).toEqual(['mine.md']);
});

test('a synced file is cited by its line, also in a table made later', async () => {
  const agent = await rig.agentOn(rig.notebook(['write']));
  rig.write('docs/a.txt', 'First of all.\n\nOolong is rolled by hand before it dries.\n');
  await agent.ok('sync_folder', { path: 'docs' });
  await agent.ok('query_batch', { questions: ['Oolong?'] });
  const { files } = await agent.ok('query_batch', { questions: ['Oolong?'] });
  expect(read(files.csv)).toContain('[1] docs/a.txt:3');
});

test('a dry run, a place that is not ours and a foreign source spend and write nothing', async () => {
  const notebook = papers(4);
  google.account(ME).metered = 30;
  const agent = await rig.agentOn(notebook);
  const questions = ['Why?', 'How?', 'Why?'];
  const plan = await agent.ok('query_batch', { questions, dry_run: true });
  expect([
    plan.to_ask,
    plan.quota.find(({ window }: any) => window === 'five_hours').percent_left,
    readdirSync(rig.project),
  ]).toEqual([8, 70, []]);
  const refusal = async (args: object) => (await agent.error('query_batch', { questions, ...args })).code;
  const other = google.addNotebook(ME, 'Other');
  expect(await refusal({ source_ids: [google.addSource(other, 'X', 'X').id] })).toBe('NOT_FOUND');
  expect(await refusal({ each: 'notebook', notebook_ids: [other.id] })).toBe('SESSION_LOCKED');
  expect(await refusal({ destination_dir: '../outside' })).toBe('PERMISSION_DENIED');
  rig.write(`batch-${notebook.id.slice(0, 8)}/mine.md`, 'Mine');
  expect(await refusal({})).toBe('CONFLICT');
  expect([asked(), existsSync(join(rig.project, '../outside'))]).toEqual([[], false]);
});

test('a lent notebook is asked only while it is lent', async () => {
  const [lent, held] = [rig.notebook([], 'Lent'), rig.notebook()];
  const entries = [held, lent].map(({ id }) => ({ id, account: ME }));
  rig.allow(entries);
  const [agent, person] = [await rig.agentOn(held), await personAt(rig.browser)];
  await Promise.all([agent.ok('request_access', { to: 'read', notebooks: [lent.id] }), person.answer('Approve')]);
  const withdraw = (exchange: any) => {
    rig.allow(entries.slice(0, 1));
    return exchange.proceed();
  };
  google.on('chat', withdraw, { when: ({ params }) => params[7] === lent.id });
  const { counts, failed, files } = await agent.ok('query_batch', { questions: numbered(8), each: 'notebook' });
  expect(counts.answered).toBeGreaterThan(8);
  expect(asked().length).toBeLessThanOrEqual(11);
  expect(failed.at(-1)).toMatchObject({ item: 'Lent: Question 7?', code: 'ALLOWLIST_DENIED' });
  await agent.ok('query_batch', { questions: numbered(8), each: 'notebook' });
  expect(readFileSync(files.csv, 'utf8')).toContain('Lent');
});

test('the command reads a file from Windows as it does a clean one', async () => {
  const notebook = papers(2);
  const run = (content: string | Buffer) => rig.cli(['batch', rig.write('q.txt', content), '--notebook', notebook.id]);
  const clean = await run('Which café?\nHow long?\n');
  expect([clean.status, clean.stdout]).toEqual([0, expect.stringContaining('4 answered')]);
  const messy = await run(
    Buffer.from('\ufeffWhich\u00a0cafe\u0301? \r\n\r\n\t\x1b[32mHow long?\x1b[0m\r\n\x1a', 'utf16le'),
  );
  expect([messy.stdout, asked().length]).toEqual([clean.stdout, 4]);
  google.on('chat', (exchange) => exchange.status(8), { times: 2 });
  expect((await run('More?')).status).toBe(7);
});
