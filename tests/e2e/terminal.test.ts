import { existsSync, mkdirSync, readdirSync, readlinkSync } from 'node:fs';
import { extname, join } from 'node:path';
import stringWidth from 'string-width';
import { describe, expect, test } from 'vitest';
import { snapshot } from '../simulator/chat.ts';
import type { Exchange } from '../simulator/exchange.ts';
import { DEAD_HOST } from '../simulator/source-writes.ts';
import { chunk, ending, GUARD, resultFrame } from '../simulator/wire.ts';
import { KEYS, onTerminal } from '../support/pty.ts';
import { ALL_GRANTS, ME } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { sleep, until } from '../support/wait.ts';

const rig = useRig();
const { google } = rig;

describe.runIf(process.platform === 'linux')('on a terminal', () => {
  const typed = (...args: string[]) => onTerminal(rig, args).ends();

  test('a duplicate that has become the last copy stays', async () => {
    const notebook = rig.notebook(ALL_GRANTS);
    const [first, copy] = ['First', 'Copy'].map((title) =>
      google.addSource(notebook, title, 'Tea.', { type: 5, url: 'https://tea.example/' }),
    );
    const remove = onTerminal(rig, ['remove', '--duplicates', '-n', notebook.id]);
    await remove.sees('for good?');
    notebook.sources.splice(notebook.sources.indexOf(first!), 1);
    remove.type('y');
    expect([(await remove.ends()).shown, notebook.sources.includes(copy!)]).toEqual([
      expect.stringContaining('nothing to remove'),
      true,
    ]);
  });

  test('a student goes from papers to a podcast, and types no id', { timeout: 120_000 }, async () => {
    const [other, notebook] = [google.addNotebook(ME, 'Algebra'), google.addNotebook(ME, 'Tea studies')];
    rig.allow([other, notebook].map(({ id }) => ({ id, account: ME, allow: ALL_GRANTS })));
    google.addSource(notebook, 'Scan.pdf', '', { status: 3 });
    const page = 'https://tea.example/green';
    google.addSource(notebook, `Page at ${page}`, 'Green tea.', { type: 5, url: page });
    google.addSource(notebook, `Page at ${page}`, 'Green tea.', { type: 5, url: page });
    rig.write('papers/Chapter 1.pdf', '%PDF-1.4\nSencha steeps for one minute.');
    rig.write('papers/more/Chapter 2.pdf', '%PDF-1.4\nAssam takes boiling water and milk.');
    rig.write('papers/plot.py', 'print(1)');

    const use = onTerminal(rig, ['use']);
    await use.sees('Which notebook?');
    await until('the list', () => use.shown().includes('Algebra') && use.shown().includes('Tea studies'));
    use.type(/● Algebra|> Algebra/.test(use.shown()) ? KEYS.down + KEYS.enter : KEYS.enter);
    expect(await use.ends()).toMatchObject({ status: 0, shown: expect.stringContaining('now use "Tea studies"') });

    const added = await typed(
      'add',
      'papers',
      'https://tea.example/black',
      'https://tea.example/white',
      `https://${DEAD_HOST}/`,
    );
    expect(added.shown).toMatch(/Skipped: papers\/plot.py.*Failed: https:\/\/dead.*4 sources added, 1 failed/s);
    expect(added.status).toBe(13);

    const remove = onTerminal(rig, ['remove', '--failed', '--duplicates']);
    await remove.sees('Scan.pdf');
    await remove.sees('for good?');
    remove.type('y');
    expect((await remove.ends()).status).toBe(0);
    expect(notebook.sources.map(({ title }) => title).sort()).toEqual([
      'Chapter 1.pdf',
      'Chapter 2.pdf',
      ...['black', 'green', 'white'].map((tea) => `Page at https://tea.example/${tea}`),
    ]);

    const chat = onTerminal(rig, ['chat', '-s', 'chapter 1.pdf']);
    for (const question of ['How long for Sencha?', 'And Sencha twice?']) {
      await chat.sees('> ');
      chat.type(question + KEYS.enter);
      await chat.sees('Sources:\n[1] Chapter 1.pdf');
    }
    await chat.sees('> ');
    chat.type(KEYS.ctrlD);
    expect(await chat.ends()).toEqual({ status: 0, shown: expect.not.stringContaining('AI-GENERATED') });
    expect(JSON.stringify(google.requests('chat')[1]?.params)).toContain('How long for Sencha?');

    google.processingMs = 300;
    for (const kind of ['study-guide', 'quiz', 'podcast'])
      expect(await typed('make', kind, '-o', 'out')).toMatchObject({ status: 0 });
    expect(readdirSync(join(rig.project, 'out')).map(extname).sort()).toEqual(['.m4a', '.md', '.md']);
    expect((await typed('studio')).shown).toMatch(/audio +ready.*quiz +ready.*report +ready/s);
    expect(other.sources).toEqual([]);
  });

  test('what "use" chose counts in a subfolder, and not in a script', async () => {
    rig.notebook();
    await typed('use', 'field', 'guide');
    const cwd = join(rig.project, 'sub');
    mkdirSync(cwd);
    expect((await onTerminal(rig, ['sources'], { cwd }).ends()).shown).toMatch(/Notebook: Field guide.*Tea/s);
    expect((await rig.cli(['sources'])).status).toBe(5);
    await typed('use', '--forget');
    await onTerminal(rig, ['sources']).sees('Which notebook?');
  });

  test('a table fits, whatever the script of its titles', async () => {
    const notebook = rig.notebook();
    for (const title of ['茶'.repeat(60), '👩‍🔬 e\u0301'.repeat(30)]) google.addSource(notebook, title, 'Words');
    const { shown } = await onTerminal(rig, ['sources', '-n', notebook.id], { columns: 50 }).ends();
    const [heading = '', ...rows] = shown.slice(shown.indexOf('ID  ')).trimEnd().split('\n');
    expect(Math.max(...[heading, ...rows].map((row) => stringWidth(row)))).toBe(50);
    expect(rows.map((row) => stringWidth(row.split('ready')[0]!))).toEqual(Array(3).fill(heading.indexOf('STATUS')));
  });

  test.for(['ask', 'chat'])('%s shows an answer as it is written, without thinking or half a word', async (command) => {
    const notebook = rig.notebook();
    const asked = new Promise<Exchange>((resolve) => google.on('chat', resolve));
    const terminal = onTerminal(rig, [command, '-n', notebook.id, ...(command === 'ask' ? ['Why?'] : [])]);
    if (command === 'chat') await terminal.sees('> ').then(() => terminal.type(`Why?${KEYS.enter}`));
    const exchange = await asked;
    let sent = '';
    async function send(frame: unknown[]): Promise<void> {
      const part = (sent ? '' : GUARD) + chunk([resultFrame('chat', frame)]);
      sent += part;
      await exchange.stream(part);
      await sleep(500);
    }
    await send(snapshot('Pondering the leaves at length ', [], { last: false, kind: 2 }));
    await send(snapshot('Tea is brewed unfinis', [], { last: false }));
    await terminal.sees('Tea is brewed');
    await send(snapshot('Rewritten from the top halfw', [], { last: false }));
    await terminal.sees('Rewritten from the top');
    await send(snapshot('Leaves steep. [1]', [{ sourceId: notebook.sources[0]!.id, blocks: [] }]));
    exchange.response.end(ending(4, Buffer.byteLength(sent)));
    await terminal.sees('Leaves steep. [1]\n\nSources:');
    if (command === 'chat') await terminal.sees('> ').then(() => terminal.type(KEYS.ctrlD));
    expect(await terminal.ends()).toEqual({ status: 0, shown: expect.not.stringMatching(/Pondering|unfinis|halfw/) });
  });

  test('setup offers the PATH, and uninstall takes the link back', async () => {
    const link = join(rig.home, '.local/bin/notebooklm-mcp-bridge');
    const setup = onTerminal(rig, ['setup', '--user-data-dir', rig.browser.options.userDataDir]);
    await setup.sees('on the PATH');
    expect(existsSync(link)).toBe(false);
    setup.type('y');
    expect((await setup.ends()).shown).toContain('Add that folder to the PATH');
    expect(readlinkSync(link)).toBe(rig.config('app/notebooklm-mcp-bridge'));
    await rig.cli(['uninstall']);
    expect(existsSync(join(rig.home, '.local/bin'))).toBe(false);
  });
});
