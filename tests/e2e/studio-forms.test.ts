import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { bytesOf } from '../simulator/media.ts';
import { addArtifact, addAudio } from '../simulator/studio.ts';
import { QUESTIONS, side } from '../simulator/studio-output.ts';
import { ALL_GRANTS, ME } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';

const rig = useRig();
const { google } = rig;
const TREE = '{"name":"Tea","children":[{"name":"Green"}]}';

async function start() {
  const notebook = rig.notebook(ALL_GRANTS);
  const agent = await rig.agentOn(notebook);
  async function save(args: object) {
    const result = await agent.ok('download_artifact', { ...args, destination_dir: 'out' });
    return { ...result, name: basename(result.file_path), text: readFileSync(result.file_path, 'utf8') };
  }
  const write = (tool: string, args: object) => agent.call(tool, { ...args, idempotency_key: crypto.randomUUID() });
  return { notebook, agent, save, write };
}

test('a quiz gives every type of question, whole or with its answers apart', async () => {
  const { notebook, agent, save } = await start();
  const quiz = [...QUESTIONS, { type: 'matching', question: 'Pair them.', pairs: [['a', 'b']] }, { prompt: 7 }];
  addArtifact(notebook, 'Tea', 4, { options: [null, [2]], appData: { quiz } });
  const [whole, questions, answers] = [
    await save({ kind: 'quiz' }),
    await save({ kind: 'quiz', part: 'questions' }),
    await save({ kind: 'quiz', part: 'answers' }),
  ];
  for (const { text, unread } of [whole, questions, answers]) {
    expect(text.match(/^## \d/gm)).toHaveLength(5);
    expect(unread).toEqual([
      { what: 'answer to a question', count: 1, items: ['number 5'] },
      { what: 'question', count: 1, items: ['number 6'] },
    ]);
  }
  for (const secret of ['It is not.', 'Answer: Camellia', 'Thea', 'oxidise', 'Names oxidation', 'It is roasted'])
    expect(
      [whole, questions, answers].map(({ text }) => text.includes(secret)),
      secret,
    ).toEqual([true, false, true]);
  expect(questions.text).toContain('Choose all that apply.\n\n- A. Sencha\n- B. Assam\n- C. Matcha');
  expect(answers.text).toContain('- A. Sencha\n- C. Matcha');
  expect([questions.name, answers.name].join()).toMatch(/^questions-Tea-.*,answers-Tea-/);
  const { message } = await agent.error('download_artifact', { kind: 'quiz', part: 'questions', format: 'json' });
  expect(message).toContain('format md');
});

test('cards of both forms are saved for Anki, past a strange one', async () => {
  const { notebook, save } = await start();
  const flashcards = [
    { f: 'Old', b: 'form' },
    { f: side('The least of $\\cos x$?'), b: side('-1') },
    { f: 7 },
    { f: side('Which leaf?', { type: 'image' }), b: side('Tea') },
  ];
  addArtifact(notebook, 'Cards', 4, { options: [null, [1]], appData: { flashcards } });
  const { text, unread } = await save({ kind: 'flashcards' });
  expect(text.split('\n').slice(2, -1)).toEqual([
    '"Old","form"',
    '"The least of \\(\\cos x\\)?","&#45;1"',
    '"Which leaf?<br>[shown only in the web app]","Tea"',
  ]);
  expect(unread).toMatchObject([{ items: ['number 3'] }, { items: ['number 4'] }]);
});

test("a file of the chat's is saved, but never as a program", async () => {
  const { notebook, agent, save } = await start();
  const script = addArtifact(notebook, 'setup.bat', 10);
  const sheet = addArtifact(notebook, 'Budget.XLSX', 10);
  expect((await agent.ok('list_artifacts', { kind: 'file' })).total).toBe(2);
  expect(await save({ kind: 'file' })).toMatchObject({ format: 'xlsx', text: `${bytesOf(sheet, 'bytes')}` });
  expect((await save({ artifact_id: script.id })).name).toMatch(/\.bin$/);
});

test('a mind map stored as a note is listed and saved, and stays a note of its own notebook', async () => {
  const { notebook, agent, save, write } = await start();
  const plain = google.addNote(notebook, 'Plain', 'Words');
  const marked = google.addNote(notebook, 'Marked', TREE, { isMindMap: true });
  const unmarked = google.addNote(notebook, 'Unmarked', TREE.replace('children', 'nodes'));
  const foreign = google.addNote(google.addNotebook(ME, 'Other'), 'Secret', TREE, { isMindMap: true });
  expect((await agent.ok('list_artifacts')).artifacts).toMatchObject(
    [unmarked, marked].map(({ id }) => ({ id, kind: 'mind_map' })),
  );
  for (const [{ id }, advice] of [
    [marked, 'web app'],
    [unmarked, 'delete_note'],
  ] as const) {
    expect((await save({ artifact_id: id, format: 'md' })).text).toBe('# Tea\n\n- Green\n');
    expect((await write('delete_artifact', { artifact_id: id })).error.message).toContain(advice);
  }
  for (const { id } of [plain, foreign])
    expect((await agent.error('read_artifact', { artifact_id: id })).code).toBe('NOT_FOUND');
  expect(['V5N4be', 'AH0mwd', 'v9rmvd'].flatMap((call) => google.requests(call))).toEqual([]);

  const { id } = addAudio(notebook, 'Audio');
  google.on('cFji9', (exchange) => exchange.status(7));
  expect(await agent.ok('list_artifacts')).toMatchObject({ artifacts: [{ id }], unread: [{ count: 1 }] });
});

test('a deck that awaits a person is not waited for', async () => {
  const { notebook, agent } = await start();
  addArtifact(notebook, 'Deck', 8, { status: 6 });
  expect((await agent.error('download_artifact', { kind: 'slides' })).message).toContain('approve the outline');
});

test('options are sent as the web app sends them, and what it does not offer spends nothing', async () => {
  const { notebook, write } = await start();
  await write('generate_artifact', { kind: 'slides', language: 'zh-CN' });
  const { error } = await write('generate_artifact', { kind: 'audio', format: 'debate', length: 'long' });
  expect(error.message).toContain('Only a deep_dive');
  expect(notebook.artifacts.map(({ options }) => options)).toEqual([[[null, 'zh_Hans', 1, 3]]]);
});
