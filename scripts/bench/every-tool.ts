import { TOOLS } from '../../shared/contracts/index.ts';
import type { Agent } from '../../tests/support/agent.ts';
import { ALL_GRANTS, ME, Rig } from '../../tests/support/rig.ts';
import { medians, table, timed } from './measure.ts';
import { TOOL_CALLS } from './tool-calls.ts';

const USUAL = { notebooks: 50, sources: 60, notes: 100, words: 50_000, records: 5000 };

/** Confirmed notes, all under the default title, which is the worst case for the search for an identical write. */
async function fillJournal(rig: Rig, notebookId: string, records: number): Promise<void> {
  const { worker, close } = await rig.browser.attach();
  await worker.evaluate(`new Promise((resolve) => {
    indexedDB.open('journal').onsuccess = ({ target: { result: db } }) => {
      const tx = db.transaction(['writes', 'requests'], 'readwrite');
      for (let index = 0; index < ${records}; index++) {
        const [id, at] = ['old-' + index, Date.now() - 3600000 - index * 1000];
        const common = { place: ['${ME}', '${notebookId}'], key: id, operation: 'create_note', createdAt: at };
        tx.objectStore('requests').put({ ...common, digest: id, writeIds: [id] });
        tx.objectStore('writes').put({ ...common, id, kind: 'note', intent: {}, fingerprint: id, subject: 'note Untitled note', label: id, state: 'CONFIRMED', before: [], objectId: id, updatedAt: at, returnedAt: at });
      }
      tx.oncomplete = () => resolve(db.close());
    };
  })`);
  await close();
}

async function timeNotebooksPage(rig: Rig, count: number): Promise<number> {
  const { context, close } = await rig.browser.attach();
  const page = await context.newPage();
  const load = async () => {
    await page.goto(`chrome-extension://${rig.browser.options.extension.extension_id}/extension/ui/notebooks.html`);
    await page.evaluate(
      `new Promise((done) => { const look = () => (document.querySelectorAll('.allowed').length >= ${count} ? done() : setTimeout(look)); look(); })`,
    );
  };
  const { ms } = await medians(3, { ms: () => timed(load) });
  await page.close().then(close);
  return ms;
}

async function timeAll(rig: Rig, times: number) {
  const { google } = rig;
  google.account(ME).sourceLimit = 1000;
  const notebook = rig.notebook();
  for (let index = 1; index < USUAL.notebooks * times; index++)
    google.addSource(google.addNotebook(ME, `Notebook ${index}`), 'Source', 'Text');
  for (let index = 2; index < USUAL.sources * times; index++)
    google.addSource(notebook, `Source ${index}`, 'Some words about tea.');
  for (let index = 0; index < USUAL.notes * times; index++)
    google.addNote(notebook, `Note ${index}`, 'A remark on tea. '.repeat(50));
  const longSource = google.addSource(
    notebook,
    'Long',
    `${'Green tea steeps for two minutes, and black for four. '.repeat(5)}\n`.repeat((USUAL.words * times) / 50),
  ).id;
  rig.allow([...google.notebooks.keys()].map((id) => ({ id, account: ME, allow: ALL_GRANTS })));
  await fillJournal(rig, notebook.id, USUAL.records * times);
  const pin = ['--notebook', notebook.id];
  const agents = {
    notebook: [await rig.agent(pin), await (await rig.http([...pin, '--root', rig.project])).agent()],
    any: [await rig.agent(), await (await rig.http()).agent()],
  };

  const results = new Map<string, Record<'stdio' | 'http' | 'cli', number>>();
  for (const [tool, arrange] of Object.entries(TOOL_CALLS)) {
    const { scope } = TOOLS[tool as keyof typeof TOOLS];
    const through = (agent?: Agent) => async () => {
      const args = await arrange({ rig, notebook, longSource, agent, tag: crypto.randomUUID() });
      if (!args) return Number.NaN;
      if (agent) return timed(() => agent.ok(tool, args));
      return timed(async () => {
        const { status, stderr } = await rig.cli([
          'call',
          tool,
          ...(scope === 'notebook' ? pin : []),
          ...Object.entries(args).map(([name, value]) => `--${name}=${value}`),
        ]);
        if (status) throw new Error(`${tool}: ${stderr}`);
      });
    };
    results.set(
      tool,
      await medians(5, { stdio: through(agents[scope][0]), http: through(agents[scope][1]), cli: through() }),
    );
  }
  return { results, page: await timeNotebooksPage(rig, USUAL.notebooks * times) };
}

export async function everyTool(rig: Rig): Promise<void> {
  const usual = await timeAll(rig, 1);
  await rig.closeAgents();
  const second = await Rig.start();
  const large = await timeAll(second, 10).finally(() => second.stop());
  const rows = [...usual.results].map(([tool, small]) => {
    const big = large.results.get(tool) ?? small;
    return [`\`${tool}\``, small.stdio, small.http, small.cli, big.stdio, big.http, big.cli, big.stdio / small.stdio];
  });
  table(
    'Every tool, ms',
    ['Tool', 'stdio', 'HTTP', 'CLI', 'stdio at 10x', 'HTTP at 10x', 'CLI at 10x', 'Growth, stdio'],
    rows,
  );
  console.log(`\nThe notebooks page loads in ${usual.page.toFixed(0)} ms, and at 10x in ${large.page.toFixed(0)} ms.`);
}
