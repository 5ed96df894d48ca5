import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { Source } from '../simulator/state.ts';
import { restoreJournal } from '../support/journal-copy.ts';
import { ME, REPO, Rig } from '../support/rig.ts';

/** As 0.1.0 left it: `docs` as single files and documents, one still under its upload name, and `src` as bundles. */
const FIXTURE = join(REPO, 'tests/fixtures/sync-v1.json');
const WRITES: Record<string, string> = { izAoDd: 'add', o4cbdc: 'upload', b7Wfje: 'rename', tGMBJ: 'delete' };
const CHECK = /-[0-9a-f]{8}$/;
const MACHINES = ['without the journal', 'with the old journal'] as const;

/** A file to edit, and a part of the title of the source that holds it. */
const EDITS = [
  { kind: 'a single file', folder: 'docs', file: 'intro.md', title: 'intro.md' },
  { kind: 'a document', folder: 'docs', file: 'prices.pdf', title: 'prices.pdf' },
  { kind: 'a document under its upload name', folder: 'docs', file: 'guide/manual.pdf', title: '∕manual.pdf' },
  { kind: 'a bundle', folder: 'src', file: 'part1/file4.ts', title: 'part1/ … part2/' },
];

async function start(machine: (typeof MACHINES)[number]) {
  const { files, sourceLimit, notebook: stored, journal } = JSON.parse(readFileSync(FIXTURE, 'utf8'));
  const rig = await Rig.start();
  onTestFinished(() => rig.stop());
  rig.google.account(ME).sourceLimit = sourceLimit;
  for (const [path, content] of Object.entries<string>(files)) rig.write(path, content);
  const notebook = rig.google.addNotebook(ME, '', stored);
  if (machine === 'with the old journal') {
    await restoreJournal(rig.browser, journal);
    // Sooner than the stopped worker would wake by itself.
    await rig.browser.restart();
  }
  const allow = (...grants: string[]) => rig.allow([{ id: notebook.id, account: ME, allow: grants }]);
  allow('write');
  const agent = await rig.agentOn(notebook);
  return {
    rig,
    notebook,
    allow,
    sync: (path: string, args = {}) => agent.call('sync_folder', { path, ...args }),
    edit: (path: string) => rig.write(path, `${files[path]} Edited`),
    titled: (part: string) => notebook.sources.filter(({ title }) => title.includes(part)),
    /** What Google was asked to change since the last look. */
    takeWrites: () => rig.google.log.splice(0).flatMap(({ call }) => WRITES[call] ?? []),
  };
}

const ids = (sources: Source[]) => sources.map(({ id }) => id);

test.each(MACHINES)('%s, unchanged files are only retitled, and only once', async (machine) => {
  const { notebook, sync, takeWrites } = await start(machine);
  const before = structuredClone(notebook.sources);
  const syncBoth = async () =>
    expect([await sync('docs'), await sync('src')]).toMatchObject([
      { counts: { unchanged: 5, failed: 0 }, sources: { added: 0, removed: 0, total: 5, bundles: 0 } },
      { counts: { unchanged: 12, failed: 0 }, sources: { added: 0, removed: 0, total: 3, bundles: 3 } },
    ]);

  await syncBoth();
  expect([takeWrites(), ids(notebook.sources)]).toEqual([Array(8).fill('rename'), ids(before)]);
  expect(notebook.sources.map(({ title }) => title.replace(CHECK, '-check'))).toEqual([
    'Tea',
    ...before.slice(1).map(({ title }) => `${title.replaceAll('∕', '/').replace(/\.pdf$/, '')}-check`),
  ]);
  await syncBoth();
  expect(takeWrites()).toEqual([]);
});

test.each(EDITS)(
  'without the journal, $kind that was edited since is named and stays, until force with `delete`',
  async ({ folder, file, title }) => {
    const { notebook, allow, sync, edit, titled, takeWrites } = await start('without the journal');
    const old = { ...titled(title)[0]! };
    edit(`${folder}/${file}`);
    const leftovers = [{ source_id: old.id }];
    expect(await sync(folder)).toMatchObject({ failed: [], sources: { added: 1, removed: 0 }, leftovers });
    expect(notebook.sources).toContainEqual(old);

    const others = ids(notebook.sources).filter((id) => id !== old.id);
    takeWrites();
    expect(await sync(folder)).toMatchObject({ leftovers });
    expect([(await sync(folder, { force: true })).error?.code, takeWrites()]).toEqual(['ALLOWLIST_DENIED', []]);
    allow('write', 'delete');
    expect([(await sync(folder)).ok, takeWrites()]).toEqual([true, []]);
    expect(await sync(folder, { force: true })).toMatchObject({ failed: [], sources: { added: 0, removed: 1 } });
    expect([takeWrites(), ids(notebook.sources)]).toEqual([['delete'], others]);
  },
);

test.each(EDITS)('with the old journal, $kind that was edited since is replaced', async ({ folder, file, title }) => {
  const { notebook, sync, edit, titled } = await start('with the old journal');
  const others = ids(notebook.sources).filter((id) => id !== titled(title)[0]!.id);
  edit(`${folder}/${file}`);
  const result = await sync(folder);
  expect(result).toMatchObject({ updated: [file], failed: [], sources: { added: 1, removed: 1 } });
  expect([result.leftovers ?? [], ids(notebook.sources).slice(0, -1)]).toEqual([[], others]);
});

test.each(MACHINES)('%s, a source that a person renamed while leaving its tag is never touched', async (machine) => {
  const { notebook, sync, edit, titled } = await start(machine);
  const theirs = titled('intro.md')[0]!;
  theirs.title = theirs.title.replace('intro.md', 'kept for me');
  const before = { ...theirs };
  expect(await sync('docs')).toMatchObject({ added: ['intro.md'], sources: { removed: 0 } });
  edit('docs/intro.md');
  expect(await sync('docs')).toMatchObject({ updated: ['intro.md'] });
  expect(notebook.sources).toContainEqual(before);
});

test.each(MACHINES)('%s, a different folder of the same name changes nothing', async (machine) => {
  const { rig, notebook, takeWrites } = await start(machine);
  rig.newProject();
  const agent = await rig.agentOn(notebook);
  for (const path of ['docs', 'src']) {
    rig.write(`${path}/intro.md`, 'Coffee comes from another plant.');
    expect(await agent.error('sync_folder', { path })).toMatchObject({
      code: 'CONFLICT',
      message: expect.stringContaining(`mirror named "project/${path}"`),
    });
  }
  expect(takeWrites()).toEqual([]);
});
