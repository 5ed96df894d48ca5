import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { snapshot } from '../simulator/chat.ts';
import { ME } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { until } from '../support/wait.ts';

const rig = useRig();
const { google } = rig;

test('ask prints the answer with its sources, and shows terminal escapes as text', async () => {
  const notebook = rig.notebook();
  notebook.sources[0]!.title = 'Tea\x1b]0;x\x07\x9b2J';
  expect(await rig.cli(['ask', 'Green', 'steeps?', '--notebook', notebook.id])).toEqual({
    status: 0,
    stdout:
      'On "Green steeps?": Green tea steeps for two minutes. [1]\n\nSources:\n[1] Tea\\u001b]0;x\\u0007\\u009b2J — "Green tea steeps for two minutes."\n',
    stderr: 'Asking 1 source\n',
  });
  const { stdout } = await rig.cli(['ask', 'Green?', '--notebook', notebook.id, '--json']);
  expect([JSON.parse(stdout).sources[0].title, stdout.includes('\x9b')]).toEqual([notebook.sources[0]!.title, false]);
});

test('call takes its flags from the contract', async () => {
  const notebook = rig.notebook(['write']);
  const call = async (...args: string[]) =>
    JSON.parse((await rig.cli(['call', ...args, '--notebook', notebook.id])).stdout);
  const { sources } = await call('add_source', '--type', 'text', '--content', 'Words', '--wait_until_ready');
  expect(await call('delete-source', '--source-ids', sources[0].id)).toMatchObject({ deleted: [sources[0].id] });
  expect(await call('read_source', '--source-id', notebook.sources[0]!.id, '--max-chars', '100')).toMatchObject({
    title: 'Tea',
  });
  expect((await rig.cli(['call', 'add_source', '--help'])).stdout).toMatch(/--type <text\|url\|file\|drive> +Required/);
  expect((await rig.cli(['--help'])).stdout).toMatch(/--notebook.*doctor/s);
});

test.for([
  ['call', 'create_note', '--title', '--json'],
  ['call', 'list_notes', '--nope', '--json'],
  ['call', 'nope', '--json'],
  ['sync', 'one', 'two', '--json'],
  ['doctor', '--json', '--account'],
])('arguments that do not fit are an error in JSON: %s %s %s', async (args) => {
  const { status, stdout, stderr } = await rig.cli(args);
  expect([status, JSON.parse(stdout).error.code, stderr]).toEqual([2, 'INVALID_ARGUMENT', '']);
});

test('exit codes tell failures apart', async () => {
  const { id } = rig.notebook();
  const status = async (...args: string[]) => (await rig.cli(args)).status;
  expect([
    await status('frobnicate'),
    await status('--nope'),
    await status('--notebook', id, 'doctor'),
    await status('ask', 'q'),
    await status('ask', 'q', '--notebook', crypto.randomUUID()),
  ]).toEqual([2, 2, 2, 5, 5]);
  google.on('chat', (exchange) => exchange.status(8));
  expect(await status('ask', 'q', '--notebook', id)).toBe(7);
  google.on('chat', (exchange) => exchange.result([snapshot('No idea', [])]));
  expect(await rig.cli(['ask', 'q', '--notebook', id])).toMatchObject({ status: 12, stdout: 'No idea\n' });
  google.signIn('first', []);
  expect(await status('ask', 'q', '--notebook', id)).toBe(4);
});

test.runIf(process.platform === 'linux')('Ctrl-C at a spinner on a terminal is not a success', async () => {
  google.on('chat', () => {});
  const line = `'${process.execPath}' '${rig.main}' ask q --notebook ${rig.notebook().id}`;
  const terminal = spawn('script', ['-qec', line, '/dev/null'], { env: { HOME: rig.home, PATH: '/usr/bin:/bin' } });
  await until('the question', () => google.requests('chat').length);
  await once(terminal.stdout, 'data');
  terminal.stdin.write('\x03');
  expect((await once(terminal, 'exit'))[0]).toBe(130);
});

test('doctor --live names the reply that changed, and shows no content or id', async () => {
  const notebook = rig.notebook();
  const failing = async () => {
    const { stdout } = await rig.cli(['doctor', '--live', '--json']);
    for (const secret of [notebook.id, notebook.sources[0]!.id, notebook.title, 'brewed', ME])
      expect(stdout).not.toContain(secret);
    return JSON.parse(stdout).checks.filter(({ ok }: any) => !ok);
  };
  expect(await failing()).toEqual([]);
  google.on('cFji9', (exchange) => exchange.result([notebook.title]));
  expect(await failing()).toMatchObject([
    { name: 'live: notes', detail: expect.stringMatching(/cFji9.*the list of notes/) },
  ]);
});
