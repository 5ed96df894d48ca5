import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { STUDIO_KIND_NAMES } from '../../shared/studio-kinds.ts';
import { addArtifact, addAudio } from '../simulator/studio.ts';
import { useRig } from '../support/use-rig.ts';

const rig = useRig();
const { google } = rig;
// biome-ignore format: a table
const TITLES = [
  'AGENTS.md', '../../up', 'a: b # c', '"quoted" \\', "it's", '---\ntitle: x\n---', '[a](gone.md)', 'x ]] [[y', '![i](no.png)',
  '<a href="gone">x</a>', '`tick', 'CON', '.env', 'null', '茶'.repeat(300), '🍵', 'a\u0085b\u2028c\u007f', 'Same', 'same', '- * &a', '',
];

const read = (...path: string[]) => readFileSync(join(...path), 'utf8');
const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => statSync(join(folder, path)).isFile());
const writeTimes = (folder: string) => filesIn(folder).map((path) => [path, statSync(join(folder, path)).mtimeMs]);
const pageOf = (folder: string, { id }: { id: string }) =>
  join(folder, filesIn(folder).find((path) => path.endsWith(`${id.slice(0, 8)}.md`))!);

/** Checks each name, front matter and link, and that the index leads to every file. Gives the titles by id. */
function checked(folder: string): Map<string, string> {
  const files = filesIn(folder).filter((path) => !/^\.(notebooklm-output|export-\w+\.json)$/.test(path));
  const [titles, linked] = [new Map<string, string>(), new Set<string>()];
  for (const path of files) {
    expect(path).toMatch(/(^|[-/])[0-9a-f]{8}\.\w+$/);
    if (!path.endsWith('.md') || path.startsWith('files/')) continue;
    const [, front, body] = /^---\n(.*?)\n---\n(.*)$/s.exec(read(folder, path))!;
    expect(front).not.toMatch(/[\x7f-\x9f\u2028]/);
    titles.set(parse(front!).id, parse(front!).title);
    const html = new MarkdownIt({ html: true }).render(body!);
    for (const [, target] of html.matchAll(/<\w+ (?:href|src)="([^"]*)"/g))
      linked.add(join(dirname(path), decodeURI(target!)));
  }
  expect([...linked].sort()).toEqual(files.filter((path) => !path.startsWith('Index-')).sort());
  return titles;
}

async function start(sources = 0, grants: string[] = []) {
  const notebook = rig.notebook(grants);
  for (let index = 0; index < sources; index++)
    google.addSource(notebook, TITLES[index % TITLES.length]!, `Words of number ${index}.`);
  const agent = await rig.agentOn(notebook);
  const run = (more = {}) => agent.ok('export_notebook', { destination_dir: 'out', ...more });
  return { notebook, agent, run };
}

test('300 sources, notes and every Studio kind, whatever the titles hold; a second run writes nothing', async () => {
  const { notebook, agent, run } = await start(299, ['write']);
  for (const title of TITLES) google.addNote(notebook, title, 'Words of a note');
  for (const kind of STUDIO_KIND_NAMES) await agent.ok('generate_artifact', { kind, idempotency_key: kind });
  await agent.ok('list_artifacts');
  addArtifact(notebook, 'Sheet', 10);
  for (const artifact of notebook.artifacts) artifact.title = '[a](gone.md) <img src="no">';
  notebook.visibleChat.push('A private question');
  google.log = [];
  const first = await run({ media: true });
  expect(first).toMatchObject({ failed: [], left_out: [], counts: { unchanged: 0 } });
  const titles = checked(first.folder);
  for (const { id, title } of [...notebook.sources, ...notebook.notes, ...notebook.artifacts])
    expect(titles.get(id)).toBe(title);
  for (const source of notebook.sources.slice(1, 30)) expect(read(pageOf(first.folder, source))).toContain(source.text);
  const endings = new Set(readdirSync(join(first.folder, 'files')).map((name) => name.split('.')[1]));
  expect([...endings]).toEqual(expect.arrayContaining(['m4a', 'mp4', 'png', 'pdf', 'pptx', 'csv', 'json']));
  expect(JSON.stringify(first) + agent.heard.join()).not.toContain('Words of');
  expect(
    filesIn(first.folder)
      .map((path) => read(first.folder, path))
      .join(),
  ).not.toMatch(/private question|usercontent/);
  const before = writeTimes(first.folder);
  google.log = [];
  expect((await run({ media: true })).counts).toMatchObject({ written: 0, unchanged: first.counts.written });
  expect([writeTimes(first.folder), google.log.length]).toEqual([before, 3]);
});

test('300 sources take at most 60 round trips of time, and 3 when nothing changed', async () => {
  const { agent, run } = await start(299);
  await agent.ok('list_notes');
  google.latencyMs = 300;
  for (const most of [60, 3]) {
    const began = performance.now();
    await run();
    const trips = (performance.now() - began) / google.latencyMs;
    expect(trips).toBeLessThan(most);
  }
});

test("a change rewrites its file under the same name, and a person's edit is never overwritten", async () => {
  const { notebook, run } = await start(1);
  const [mine, theirs] = ['Mine', 'Theirs'].map((title) => google.addNote(notebook, title, 'First'));
  const { folder, index } = await run();
  const [edited, updated, gone] = [mine!, theirs!, notebook.sources.pop()!].map((each) => pageOf(folder, each));
  rig.write(edited!, 'My own words');
  rig.write(updated!, read(updated!).replaceAll('\n', '\r\n'));
  for (const note of [mine!, theirs!]) Object.assign(note, { title: 'Renamed', content: 'Second' });
  notebook.title = 'Another name';
  const kept = { folder, edited: [edited!.slice(folder.length + 1)] };
  expect(await run()).toMatchObject({ ...kept, counts: { written: 2, unchanged: 1 } });
  expect([read(edited!), existsSync(gone!)]).toEqual(['My own words', true]);
  expect(read(updated!)).toMatch(/title: "Renamed".*Second\n$/s);
  expect(read(index)).toMatch(/No longer in the notebook\n\n- \[AGENTS/);
  expect(await run({ destination_dir: folder })).toMatchObject({ ...kept, counts: { written: 0 } });
  for (const path of [edited!, gone!]) rmSync(path);
  expect((await run()).edited).toEqual([]);
  expect(read(edited!)).toContain('Second');
  checked(folder);
});

test('a damaged record is named, and without it no differing file is overwritten', async () => {
  const { notebook, agent, run } = await start(2);
  const { folder } = await run();
  const record = join(folder, `.export-${notebook.id.slice(0, 8)}.json`);
  rig.write(record, read(record).replace(/Index-\w+/, '../AGENTS'));
  expect((await agent.error('export_notebook', { destination_dir: 'out' })).message).toContain('delete it');
  rmSync(record);
  const page = rig.write(pageOf(folder, notebook.sources[0]!), 'Mine');
  expect((await run()).counts).toMatchObject({ written: 0, unchanged: 3, edited: 1 });
  expect(read(page)).toBe('Mine');
});

test('an item that fails is named and stops no other, and the command says so', async () => {
  const { notebook, run } = await start(3);
  const { id } = notebook.sources[0]!;
  addAudio(notebook, 'Unfinished', { status: 2 });
  addAudio(notebook, 'Talk');
  google.on('hizoJc', (exchange) => exchange.http(500), { times: 9, when: ({ params }) => `${params}`.includes(id) });
  const { status, stdout } = await rig.cli(['export', 'out', '--notebook', notebook.id]);
  expect(stdout).toMatch(
    /Left out: Unfinished .*generating.*\nFailed: sources\/Tea-.*\n.*5 written, 0 unchanged, 1 failed/,
  );
  expect(status).toBe(13);
  const folder = join(rig.project, `out/Field-guide-${notebook.id.slice(0, 8)}`);
  checked(folder);
  expect(existsSync(join(folder, 'files'))).toBe(false);
  google.clearFaults();
  expect((await run()).counts).toMatchObject({ written: 3, failed: 0 });
  checked(folder);
});

test('an export that is throttled, then killed, is finished by the next', async () => {
  const { notebook, agent, run } = await start(199);
  const nth = (count: number) => ({ when: () => --count <= 0 });
  google.on('hizoJc', (exchange) => exchange.http(429), { ...nth(20), times: 999 });
  expect((await agent.error('export_notebook', { destination_dir: 'out' })).code).toBe('RESOURCE_EXHAUSTED');
  expect(google.requests('hizoJc').length).toBeLessThan(40);
  const folder = join(rig.project, `out/Field-guide-${notebook.id.slice(0, 8)}`);
  expect(checked(folder).size).toBe(20);
  google.clearFaults();
  const child = rig.spawn(['export', 'out', '--notebook', notebook.id]);
  google.on('hizoJc', (exchange) => child.kill('SIGKILL') && exchange.drop(), nth(100));
  await once(child, 'exit');
  expect((await run()).counts).toEqual({ written: 118, unchanged: 83, edited: 0, left_out: 0, failed: 0 });
  expect(checked(folder).size).toBe(201);
});

test('nothing is written outside the roots, or through a link', async () => {
  const { notebook, agent, run } = await start();
  const outside = join(rig.home, 'outside');
  mkdirSync(outside);
  expect((await agent.error('export_notebook', { destination_dir: outside })).code).toBe('PERMISSION_DENIED');
  rig.write('file', '');
  expect((await agent.error('export_notebook', { destination_dir: 'file' })).message).toContain('is a folder');
  const { folder } = await run();
  symlinkSync(outside, join(folder, 'notes'));
  google.addNote(notebook, 'Note', 'Text');
  expect((await run()).failed).toMatchObject([{ code: 'PERMISSION_DENIED' }]);
  expect(readdirSync(outside)).toEqual([]);
});
