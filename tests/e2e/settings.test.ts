import { expect, test } from 'vitest';
import { clock } from '../simulator/state.ts';
import { addArtifact, addAudio } from '../simulator/studio.ts';
import { personAt } from '../support/person.ts';
import { ME } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { writerOn } from '../support/writer.ts';

const rig = useRig();
const { google } = rig;

test("the chat's settings need `chat`, and the title of someone's notebook needs `delete`", async () => {
  const { notebook, write } = await writerOn(rig, ['write']);
  const configure = (args: object) => write('configure_notebook', args);
  for (const args of [{ chat_goal: 'default' }, { chat_prompt: 'P' }, { answer_length: 'longer' }, { title: 'T' }])
    expect((await configure(args)).error.code).toBe('ALLOWLIST_DENIED');
  rig.allow([{ id: notebook.id, account: ME, allow: ['write', 'chat'] }]);
  expect((await configure({ title: 'T', chat_prompt: 'P' })).error.code).toBe('ALLOWLIST_DENIED');
  expect(google.requests('s0tc2d')).toEqual([]);
  expect((await configure({ chat_prompt: 'Private' })).ok).toBe(true);
  rig.allow([{ id: notebook.id, account: ME, allow: ['write', 'delete'] }]);
  const renamed = await configure({ title: 'T' });
  expect([renamed.notebook_title, notebook.title, renamed.chat_prompt]).toEqual(['T', 'T', undefined]);
});

test('`write` alone renames a notebook that the bridge made', async () => {
  const [agent, person] = [await rig.agent(), await personAt(rig.browser)];
  const creating = agent.ok('create_notebook', { title: 'Old', idempotency_key: 'new' });
  await person.answer('Approve');
  const { notebook_id } = await creating;
  await agent.ok('configure_notebook', { title: 'New', idempotency_key: 'rename' });
  expect(google.notebooks.get(notebook_id)?.title).toBe('New');
});

test('a setting that is not given stays, and a prompt that is not in force is not reported', async () => {
  const { notebook, write } = await writerOn(rig);
  const configure = (args: object) => write('configure_notebook', args);
  await configure({ title: 'Both', chat_prompt: 'Be brief' });
  expect(await configure({ answer_length: 'longer' })).toMatchObject({
    title: 'Both',
    chat_goal: 'custom',
    chat_prompt: 'Be brief',
  });
  const guide = await configure({ chat_goal: 'learning_guide' });
  expect([guide.answer_length, guide.chat_prompt]).toEqual(['longer', undefined]);
  await configure({ answer_length: 'default' });
  expect(notebook.chatSettings).toEqual([[3, 'Be brief'], [1]]);
  for (const args of [{}, { chat_goal: 'custom' }, { chat_goal: 'default', chat_prompt: 'P' }])
    expect((await configure(args)).error.code).toBe('INVALID_ARGUMENT');
});

test('a revision makes a new deck that is ours, and what Google might misread is never sent', async () => {
  const { notebook, write } = await writerOn(rig, ['write']);
  const [deck, audio] = [addArtifact(notebook, 'Deck', 8), addAudio(notebook, 'Audio')];
  const elsewhere = addArtifact(google.addNotebook(ME, 'Other'), 'Theirs', 8);
  const update = ({ id }: { id: string }, args: object) => write('update_artifact', { artifact_id: id, ...args });
  for (const [artifact, args, code] of [
    [deck, {}, 'INVALID_ARGUMENT'],
    [deck, { title: 'T', retry: true }, 'INVALID_ARGUMENT'],
    [deck, { slide_edits: ['3: Past the end'] }, 'INVALID_ARGUMENT'],
    [deck, { slide_edits: ['0: Before the start'] }, 'INVALID_ARGUMENT'],
    [deck, { slide_edits: ['1: A', '1: B'] }, 'INVALID_ARGUMENT'],
    [audio, { slide_edits: ['1: A'] }, 'INVALID_ARGUMENT'],
    [elsewhere, { slide_edits: ['1: A'] }, 'NOT_FOUND'],
    [elsewhere, { title: 'T' }, 'NOT_FOUND'],
    [deck, { title: 'T' }, 'ALLOWLIST_DENIED'],
  ] as const)
    expect((await update(artifact, args)).error.code, JSON.stringify(args)).toBe(code);
  expect(google.log.filter(({ call }) => /KmcKPe|rc3d8d|Rytqqe/.test(call))).toEqual([]);

  const { artifact_id: id } = await update(deck, { slide_edits: ['2: Say: 80 °C', '1: Shorter'] });
  expect(notebook.artifacts.at(-1)).toMatchObject({
    id,
    options: {
      5: [
        [
          [0, 'Shorter'],
          [1, 'Say: 80 °C'],
        ],
      ],
    },
  });
  expect((await update({ id }, { title: 'Mine' })).title).toBe('Mine');
  expect((await update({ id }, { retry: true })).error.code).toBe('CONFLICT');
  expect((await write('delete_artifact', { artifact_id: id })).ok).toBe(true);
});

test('work that fails again at once was retried once, and can be retried anew', async () => {
  const { notebook, write } = await writerOn(rig);
  const audio = addAudio(notebook, 'Audio', { status: 4 });
  google.on('Rytqqe', async (exchange) => {
    const reply = await exchange.apply();
    Object.assign(audio, { status: 4, modifiedAt: clock.now() + 1000 });
    reply();
  });
  const retry = () => write('update_artifact', { artifact_id: audio.id, retry: true });
  expect([(await retry()).status, google.requests('Rytqqe').length]).toEqual(['failed', 1]);
  await expect.poll(async () => (await retry()).status).toBe('ready');
  expect(google.requests('Rytqqe')).toHaveLength(2);
});

test('an undo puts titles and settings back and deletes a revision, but keeps a later rename', async () => {
  const { notebook, write } = await writerOn(rig);
  const { title } = notebook;
  notebook.chatSettings = [[2, 'Mine'], [5]];
  const [deck, audio] = [addArtifact(notebook, 'Deck', 8), addAudio(notebook, 'Audio')];
  await write('configure_notebook', { title: 'Spoiled', chat_goal: 'default', answer_length: 'longer' });
  await write('update_artifact', { artifact_id: deck.id, slide_edits: ['1: Shorter'] });
  for (const { id } of [deck, audio]) await write('update_artifact', { artifact_id: id, title: 'Spoiled' });
  audio.title = 'Renamed by hand';
  const state = () => [notebook.title, notebook.chatSettings, notebook.artifacts.map(({ title }) => title)];
  expect(state()).toEqual(['Spoiled', [[1, 'Mine'], [4]], ['Spoiled', 'Renamed by hand', 'Deck (2)']]);
  const person = await personAt(rig.browser);
  const page = await person.visit(person.urlOf('activity'));
  await page.getByRole('button', { name: 'Undo all of this session' }).first().click();
  await expect.poll(state, { timeout: 30_000 }).toEqual([title, [[2, 'Mine'], [5]], ['Deck', 'Renamed by hand']]);
});
