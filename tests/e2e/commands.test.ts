import { execFile, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { personAt } from '../support/person.ts';
import { ALL_GRANTS, ME, REPO } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { until } from '../support/wait.ts';

const rig = useRig();
const { google } = rig;
const linesOf = (text: string) => text.trimEnd().split('\n');

test('a list is whole when piped, as JSON and through call', async () => {
  const notebook = rig.notebook();
  for (let count = 0; count < 150; count++) google.addSource(notebook, `Paper ${count}`, `Text ${count}`);
  const ids = notebook.sources.map(({ id }) => id).sort();
  const out = async (...args: string[]) => (await rig.cli([...args, '-n', 'field guide'])).stdout;
  expect(
    linesOf(await out('sources'))
      .map((line) => line.split('\t')[0])
      .sort(),
  ).toEqual(ids);
  for (const args of [
    ['sources', '--json'],
    ['call', 'list_sources'],
  ]) {
    const { sources, next_cursor } = JSON.parse(await out(...args));
    expect([sources.map(({ id }: any) => id).sort(), next_cursor]).toEqual([ids, undefined]);
  }
});

test('a notebook or a source is named in any way, and two matches are listed', async () => {
  const [first, twin] = [rig.notebook(), google.addNotebook(ME, 'Field Guide')];
  rig.allow([first.id, twin.id]);
  google.addNotebook(ME, 'Field secrets');
  const page = google.addSource(first, 'A page', 'Oolong is rolled.', { type: 5, url: 'https://tea.example/' });
  const both = await rig.cli(['sources', '-n', 'field guide']);
  expect([both.status, both.stdout]).toEqual([2, '']);
  for (const { id } of [first, twin]) expect(both.stderr).toContain(`\n  ${id}  Field`);
  const near = await rig.cli(['sources', '-n', 'field']);
  expect([near.status, near.stderr]).toEqual([6, expect.stringContaining('Did you mean')]);
  expect(near.stderr).not.toContain('secrets');
  const link = `https://notebook.google.com/notebook/${first.id}`;
  for (const [notebook, source] of [
    [first.id.slice(0, 8), 'a PAGE'],
    [link, 'https://tea.example'],
    [first.id, page.id.slice(0, 6)],
  ]) {
    const { stdout } = await rig.cli(['ask', 'Oolong?', '-n', notebook!, '-s', source!, '--json']);
    expect(JSON.parse(stdout).sources).toMatchObject([{ source_id: page.id }]);
  }
});

test('no title forges a line', async () => {
  const title = 'A\nFORGED\r\nFORGED\rFORGED\u2028FORGED\x85FORGED\x1b[1EFORGED\tB';
  const notebook = rig.notebook(ALL_GRANTS, title);
  google.addSource(notebook, title, 'One', { status: 3 });
  google.addSource(notebook, title, 'Green tea is two');
  google.addNote(notebook, title, 'Words');
  rig.write('in/A\nFORGED.py', 'Words');
  rig.write('in/B\nFORGED.pdf', '');
  rig.write('questions.txt', 'Green?');
  const commands = [
    ['ask', 'Green?'],
    ['batch', 'questions.txt'],
    ['sources'],
    ['notes'],
    ['add', 'in'],
    ['make', 'quiz', '-o', '.'],
    ['studio'],
    ['export', '.'],
    ['remove', title, '--yes'],
    ['remove', '--failed', '--yes'],
  ].map((args) => [...args, '-n', notebook.id]);
  for (const args of [...commands, ['notebooks'], ['use', notebook.id], ['sources', '-n', 'FORGED']]) {
    const { stdout, stderr } = await rig.cli(args);
    expect(stdout + stderr, args[0]).toContain('FORGED');
    expect(stdout + stderr, args[0]).not.toMatch(/^FORGED|[^\P{Cc}\n\t]|\tB/mu);
  }
}, 90_000);

test('a path refused for its folder gives a command that works, and nothing is added before', async () => {
  const notebook = rig.notebook(['write']);
  const outside = rig.write(join(rig.home, "Bo's  papers/a.txt"), 'Outside words');
  rig.write('b.txt', 'Inside words');
  const { status, stderr } = await rig.cli(['add', '-n', 'Field guide', '--', 'b.txt', outside]);
  expect([status, notebook.sources.length]).toEqual([5, 1]);
  const env = { HOME: rig.home, PATH: dirname(process.execPath) };
  await promisify(execFile)('/bin/sh', ['-c', linesOf(stderr).at(-1)!], { cwd: rig.project, env });
  expect(notebook.sources.map(({ title }) => title)).toEqual(['Tea', 'b.txt', 'a.txt']);
  const key = rig.write(join(rig.home, '.ssh/notes.txt'), 'Words');
  expect(linesOf((await rig.cli(['add', key, '-n', notebook.id])).stderr)).toHaveLength(1);
});

test('add reads stdin, and tells a Drive link from a page', async () => {
  const notebook = rig.notebook(['write', 'drive']);
  const drive = 'https://docs.google.com/document/d/1234567890abcdef/edit';
  expect((await rig.cli(['add', drive, 'https://tea.example/', '-n', notebook.id])).status).toBe(5);
  expect((await rig.cli(['add', drive, '-n', notebook.id])).status).toBe(0);
  const child = rig.spawn(['add', '-', '--title', 'Lecture', '-n', notebook.id]);
  child.stdin.end('Piped words');
  await once(child, 'exit');
  expect(notebook.sources.slice(1)).toMatchObject([
    { driveId: '1234567890abcdef' },
    { title: 'Lecture', text: 'Piped words' },
  ]);
});

test('nothing is deleted unasked, and nothing made that cannot be saved', async () => {
  const notebook = rig.notebook(ALL_GRANTS);
  const status = async (...args: string[]) => (await rig.cli([...args, '-n', notebook.id])).status;
  expect([
    await status('remove', 'Tea'),
    await status('remove', 'Tea', '--dry-run', '--yes'),
    await status('remove', 'Te', '--yes'),
    await status('make', 'quiz', '--as', 'mp4'),
    await status('make', 'quiz', '-o', rig.root),
    await status('make', 'tea'),
  ]).toEqual([2, 0, 6, 2, 5, 2]);
  expect([notebook.sources.length, notebook.artifacts.length]).toEqual([1, 0]);
});

test('a binding is found from a subfolder of its repository, and no further', async () => {
  const notebook = rig.notebook();
  rig.write('.notebook_mcp.json', JSON.stringify({ notebook_id: notebook.id }));
  const cwd = dirname(rig.write('src/deep/a.txt', 'a'));
  const isBound = async () => (await (await rig.agent([], { cwd })).ok('list_notebooks')).project.configured;
  expect(await isBound()).toBe(false);
  mkdirSync(join(rig.project, '.git'));
  expect(await isBound()).toBe(true);
  rig.write('.notebook_mcp.json', JSON.stringify({ notebook_id: notebook.id, title: notebook.title }));
  await (await rig.agent([], { cwd })).ok('select_notebook', { notebook_id: notebook.id });
  expect(existsSync(join(cwd, '.notebook_mcp.json'))).toBe(false);
  mkdirSync(join(rig.project, 'src/.git'));
  expect(await isBound()).toBe(false);
});

test('open shows the notebooks page', async () => {
  const { context } = await personAt(rig.browser);
  const shown = () => context.pages().filter((page) => page.url().endsWith('notebooks.html'));
  await context.newPage();
  for (const page of shown()) await page.close();
  expect((await rig.cli(['open'])).status).toBe(0);
  await until('the page', () => shown().length);
});

test('bash completes every command, its words and its flags', async () => {
  const script = (await rig.cli(['completion', 'bash'])).stdout;
  function offered(...words: string[]): string[] {
    const ask = `COMP_WORDS=(x "$@"); COMP_CWORD=$#; _notebooklm_mcp_bridge; echo "\${COMPREPLY[*]}"`;
    return spawnSync('bash', ['-c', `${script}\n${ask}`, 'bash', ...words], { encoding: 'utf8' })
      .stdout.trim()
      .split(' ');
  }
  const commands = readdirSync(join(REPO, 'native-host/cli/commands')).map((name) => name.split('.')[0]);
  expect(offered('')).toEqual(expect.arrayContaining(commands));
  expect([
    offered('make', 'pod'),
    offered('make', 'quiz', '--diff'),
    offered('call', 'read_source', '--source'),
    offered('add', ''),
  ]).toEqual([['podcast'], ['--difficulty'], ['--source-id'], ['']]);
  expect((await rig.cli(['make', '--help'])).stdout).toContain('Examples:\n  notebooklm-mcp-bridge make podcast');
});
