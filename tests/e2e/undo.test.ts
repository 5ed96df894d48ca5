import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { clock } from '../simulator/state.ts';
import { FAULTS } from '../support/faults.ts';
import { expectAccessible, personAt } from '../support/person.ts';
import { ME } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { writerOn } from '../support/writer.ts';

const rig = useRig();
const { google } = rig;

async function activityPage(): Promise<Page> {
  const person = await personAt(rig.browser);
  return person.visit(person.urlOf('activity'));
}

async function click(page: Page, name: string): Promise<void> {
  await page.getByRole('button', { name, exact: true }).first().dblclick();
  await page.getByText('Working…').waitFor({ state: 'detached', timeout: 90_000 });
}

test('an agent deletes 20 notes and sources and rewrites 5, and one click brings back every text, to its owner', async () => {
  const { notebook, write, notes } = await writerOn(rig, ['write', 'delete']);
  notebook.title = `מתכונים ${'and a long title '.repeat(8)}`;
  const made = Array.from({ length: 15 }, (_, index) =>
    google.addNote(notebook, `Note ${index}`, `Words ${index}\nMore`),
  );
  const sources = Array.from({ length: 10 }, (_, index) =>
    google.addSource(notebook, `Source ${index}`, `Line ${index}\nNext`),
  );
  const texts = () =>
    [
      ...notes().map(({ title, content }) => title + content),
      ...notebook.sources.map(({ title, text }) => title + text),
    ].sort();
  const before = texts();
  for (const { id } of made.slice(8, 13))
    await write('update_note', { note_id: id, title: 'Spoiled', content: 'Gone' });
  for (const { id } of made.slice(0, 10)) await write('delete_note', { note_id: id });
  await write('delete_source', { source_ids: sources.map(({ id }) => id) });
  const { note_id } = await write('create_note', { title: 'Ours', content: 'One' });
  await write('update_note', { note_id, append: 'Two' });
  expect([notes().length, notebook.sources.length]).toEqual([6, 1]);

  const page = await activityPage();
  await page.getByText('Deleted 10 sources from').waitFor();
  await page.getByText('Show the text').first().click();
  await page.getByText('The agent wrote').waitFor();
  await expectAccessible(page, 'activity');
  await click(page, 'Undo all of this session');
  expect(texts()).toEqual(before);
  await page.setViewportSize({ width: 360, height: 700 });
  await expectAccessible(page, 'activity-undone-narrow');
  rig.allow([{ id: notebook.id, account: ME, allow: ['write'] }]);
  const refused = [
    await write('delete_note', { note_id: notes().at(-1)!.id }),
    await write('delete_source', { source_ids: [notebook.sources.at(-1)!.id] }),
  ];
  expect(refused.map(({ error }) => error.code)).toEqual(['ALLOWLIST_DENIED', 'ALLOWLIST_DENIED']);
});

test("an undo keeps a later edit and what is not known to be ours; the bridge's own note comes back as its own", async () => {
  const { notebook, write, notes } = await writerOn(rig, ['write']);
  const edited = await write('create_note', { title: 'Edited', content: 'One' });
  await write('update_note', { note_id: edited.note_id, content: 'Two' });
  Object.assign(notes()[0]!, { content: 'Two, and theirs', editedAt: clock.now() });
  google.on('R7cb6c', (exchange) => exchange.apply().then(() => exchange.drop()));
  expect((await write('generate_audio', {})).unverified).toHaveLength(1);
  const page = await activityPage();
  await click(page, 'Undo all of this session');
  expect([
    await page.getByText('has been edited since').count(),
    notes()[0]!.content,
    notebook.artifacts.length,
  ]).toEqual([2, 'Two, and theirs', 1]);

  await write('delete_note', { note_id: (await write('create_note', { title: 'Own', content: 'Mine' })).note_id });
  await page.reload();
  await click(page, 'Undo');
  expect((await write('update_note', { note_id: notes().at(-1)!.id, content: 'Still mine' })).ok).toBe(true);
});

test('the page tells reads and questions, a sync has no undo, and clearing leaves nothing', async () => {
  const { agent } = await writerOn(rig, ['write']);
  const page = await activityPage();
  const clear = async () => {
    await page.getByRole('button', { name: 'Clear it all' }).click();
    await click(page, 'Clear, and give up every undo').catch(() => {});
    await page.getByText('Nothing yet').waitFor();
  };
  await clear();
  await agent.ok('query_notebook', { question: '<b>How long</b>?' });
  rig.write('docs/a.md', 'One');
  await agent.ok('sync_folder', { path: 'docs' });
  await agent.ok('list_sources');
  await page.reload();
  for (const words of ['Asked “<b>How long</b>?” of', 'Synced 1 source into']) await page.getByText(words).waitFor();
  expect(await page.getByRole('button', { name: /^Undo/ }).count()).toBe(0);
  await clear();
});

const UNDOS: Record<string, { call: string; act: (writer: any) => Promise<() => unknown[]>; left: unknown[] }> = {
  'a deleted note': {
    call: 'CYK0Xb',
    async act({ notebook, write, notes }) {
      await write('delete_note', { note_id: google.addNote(notebook, 'T', 'Theirs').id });
      return () => notes().map(({ content }: any) => content);
    },
    left: ['Theirs'],
  },
  'a rewritten note': {
    call: 'cYAfTb',
    async act({ notebook, write, notes }) {
      await write('update_note', { note_id: google.addNote(notebook, 'T', 'Theirs').id, content: 'Ours' });
      return () => notes().map(({ content }: any) => content);
    },
    left: ['Theirs'],
  },
  'a deleted source': {
    call: 'izAoDd',
    async act({ notebook, write }) {
      await write('delete_source', { source_ids: [notebook.sources[0].id] });
      return () => notebook.sources.map(({ title }: any) => title);
    },
    left: ['Tea'],
  },
  'an added source': {
    call: 'tGMBJ',
    async act({ notebook, add }) {
      await add('text', 'Ours');
      return () => notebook.sources.map(({ title }: any) => title);
    },
    left: ['Tea'],
  },
};

describe.each(Object.entries(UNDOS))('the undo of %s', (_name, { call, act, left }) => {
  test.each(Object.keys(FAULTS).filter((fault) => !fault.includes('upload')))(
    'is made once when it is %s',
    async (fault) => {
      const held = await act(await writerOn(rig));
      const land = (FAULTS as any)[fault](google, { call, mark: '' });
      const page = await activityPage();
      const row = page.getByRole('listitem').first();
      await click(page, 'Undo');
      await land?.();
      if (await row.getByRole('button', { name: 'Undo' }).count()) await click(page, 'Undo');
      // No read can prove that a creation never arrived, so it waits for a release as any other.
      const isFrozen = fault === 'lost on the way there' && (call === 'CYK0Xb' || call === 'izAoDd');
      expect([
        held(),
        await row.getByText(isFrozen ? 'reply was lost' : 'Undone', { exact: !isFrozen }).count(),
      ]).toEqual([isFrozen ? [] : left, 1]);
    },
  );
});
