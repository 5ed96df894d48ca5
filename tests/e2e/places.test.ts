import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { snapshot } from '../simulator/chat.ts';
import { blocksOf } from '../simulator/rows.ts';
import { chunk, ending, GUARD, resultFrame } from '../simulator/wire.ts';
import { replyWith } from '../support/reply-with.ts';
import { many, syncStarter } from '../support/syncer.ts';
import { useRig } from '../support/use-rig.ts';
import { sleep } from '../support/wait.ts';

const rig = useRig();
const start = syncStarter(rig);
const GUIDE = '# Guide\n\nOolong steeps\nfor four minutes.\n';
const question = { question: 'How about oolong?', paths: ['docs/guide.md'] };
const textsRead = () => rig.google.log.filter(({ call }) => call === 'hizoJc').length;

test('an answer, a search and the command lead to the line, and tell when the file has changed', async () => {
  const { agent, sync, notebook } = await start({ 'docs/guide.md': GUIDE, 'docs/other.md': 'Other' });
  await sync();
  const place = { path: 'docs/guide.md', line: 3, end_line: 4, file: 'unchanged' };
  const before = textsRead();
  const answer = await agent.ok('query_notebook', question);
  expect([answer.sources, answer.stale, textsRead()]).toMatchObject([[place], undefined, before]);
  expect(answer.sources[0]).not.toHaveProperty('trace');
  const { passages } = await agent.ok('search_sources', { query: 'Oolong', paths: ['docs'] });
  expect(passages[0]).toMatchObject(place);
  expect(passages.map(({ path }: any) => path).sort()).toEqual(['docs/guide.md', 'docs/guide.md', 'docs/other.md']);
  const as = async (source_format: string) => (await agent.ok('ask_question', { ...question, source_format })).answer;
  expect(await as('inline')).toContain('(docs/guide.md:3 — Oolong');

  rig.write('docs/guide.md', `New\n${GUIDE}`);
  expect(await as('footnotes')).toContain('[1] docs/guide.md:4 (changed since the sync) — "Oolong');
  rig.write('docs/guide.md', GUIDE.replace('four', 'five'));
  const { sources, stale } = await agent.ok('query_notebook', question);
  expect([sources[0].file, sources[0].line, stale, textsRead()]).toEqual(['changed', undefined, true, before]);
  rig.write('docs/guide.md', GUIDE);
  const { stdout } = await rig.cli(['ask', 'oolong?', '--path', 'docs/guide.md', '--notebook', notebook.id]);
  expect(stdout).toContain('[1] docs/guide.md:3 — "Oolong');
  expect((await agent.error('query_notebook', { ...question, paths: ['nowhere'] })).code).toBe('NOT_FOUND');
});

test("of fifty twins Google's text names one, is read once, and no twin stands in for one that is gone", async () => {
  const twin = 'The same licence.';
  const files = Object.fromEntries(
    Object.entries(many(50)).map(([path, text]) => [path, `${text}\n${twin}\n\n${twin}\n`]),
  );
  const { agent, sync, notebook } = await start(files, 3);
  await sync();
  const bundle = notebook.sources.find(({ text }) => text.includes('n = 30;'))!;
  const stored = bundle.text.replaceAll('\n', '');
  const cited = {
    sourceId: bundle.id,
    blocks: blocksOf(twin),
    start: stored.indexOf(twin, stored.indexOf('n = 30;')) + twin.length,
  };
  replyWith(rig.google, 'chat', snapshot('Yes [1].', [cited]), 2);
  const [path, before] = ['docs/part2/file30.ts', textsRead()];
  const ask = async () => (await agent.ok('query_notebook', { question: 'Licence?' })).sources[0];
  expect(await ask()).toMatchObject({ path, line: 5, file: 'unchanged' });
  rig.write(path, files[path]!.slice(0, -twin.length - 2));
  const { line, file } = await ask();
  expect([line, file, textsRead()]).toEqual([undefined, 'changed', before + 1]);
});

test('nothing outside the roots is read, and a mirror from another machine has no path', async () => {
  const { agent, sync, notebook } = await start({ 'docs/guide.md': GUIDE });
  await sync();
  const source_ids = [notebook.sources.at(-1)!.id];
  const first = async (asker = agent) =>
    (await asker.ok('query_notebook', { question: 'Oolong?', source_ids })).sources[0];
  const outside = rig.write(join(rig.home, 'elsewhere/guide.md'), GUIDE);
  expect(
    (await first(await rig.agent(['--notebook', notebook.id], { cwd: join(outside, '..') }))).path,
  ).toBeUndefined();

  rmSync(join(rig.project, 'docs/guide.md'));
  expect((await first()).file).toBe('missing');
  symlinkSync(outside, join(rig.project, 'docs/guide.md'));
  expect(await first()).toSatisfy(({ file, line }) => file === 'changed' && !line);
  rmSync(join(rig.project, 'docs'), { recursive: true });
  symlinkSync(join(outside, '..'), join(rig.project, 'docs'));
  expect((await first()).line).toBeUndefined();

  rmSync(join(rig.project, 'docs'));
  rig.write('docs/guide.md', GUIDE);
  expect((await first()).line).toBe(3);
  rmSync(rig.config('mirrors'), { recursive: true });
  expect((await first()).path).toBeUndefined();
});

test('a bundle is read while Google answers, so an edit meanwhile costs no request', async () => {
  const { agent, sync, notebook } = await start(many(50), 3);
  await sync();
  const sourceId = notebook.sources.find(({ text }) => text.includes('n = 30;'))!.id;
  const [path, text, before] = ['docs/part2/file30.ts', 'export const n = 30; // docs', textsRead()];
  rig.google.on('chat', async (exchange) => {
    await sleep(3000);
    rig.write(path, `// New\n${text}`);
    exchange.http(
      200,
      GUARD +
        chunk([resultFrame('chat', snapshot('Yes [1].', [{ sourceId, blocks: blocksOf(text) }]))]) +
        ending(2, 100),
    );
  });
  const { sources } = await agent.ok('query_notebook', { question: 'Thirty?' });
  expect([sources, textsRead()]).toMatchObject([[{ path, line: 2, file: 'changed' }], before]);
});

test('a name that a title cannot hold leads to its file, and a web source to its address', async () => {
  const path = 'docs/cafe\u0301 … 茶/100%.md';
  const { agent, sync, notebook } = await start({ [path]: GUIDE });
  await sync();
  notebook.sources[0]!.url = 'https://tea.example/';
  expect((await agent.ok('query_notebook', { question: 'Oolong?' })).sources).toMatchObject([
    { url: 'https://tea.example/' },
    { path, line: 3, file: 'unchanged' },
  ]);
});
