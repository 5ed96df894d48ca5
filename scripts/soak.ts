import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { clock } from '../tests/simulator/state.ts';
import { addAudio } from '../tests/simulator/studio.ts';
import type { Agent } from '../tests/support/agent.ts';
import { seeded } from '../tests/support/random.ts';
import { ALL_GRANTS, ME, Rig } from '../tests/support/rig.ts';
import { sleep, until } from '../tests/support/wait.ts';
import { residentMiB, table } from './bench/measure.ts';

const minutes = Number(process.argv[2] ?? 20);
if (!(minutes > 0)) throw new Error('Usage: npm run soak -- [MINUTES]');
const [STDIO_CLIENTS, HTTP_CLIENTS, SAMPLES] = [7, 3, 10];
/** What a kill may rightly cause. */
const EXPECTED = ['BROWSER_UNAVAILABLE', 'STREAM_SEVERED', 'MUTATION_UNKNOWN'];

const rig = await Rig.start();
const { google, browser } = rig;
const tally = { calls: 0, writes: 0, kills: 0, 'cut by a kill': 0, 'other errors': 0, crossed: 0, lost: 0 };
let running = true;

async function work(agent: Agent, notebookId: string, name: string): Promise<void> {
  const random = seeded(name);
  async function call(tool: string, args: Record<string, unknown> = {}, mustHold = '') {
    tally.calls++;
    const result = await agent.call(tool, args, { timeout: 90_000 }).catch(() => void tally.lost++);
    if (result?.ok && (result.notebook_id !== notebookId || !JSON.stringify(result).includes(mustHold)))
      tally.crossed++;
    if (result?.error) tally[EXPECTED.includes(result.error.code) ? 'cut by a kill' : 'other errors']++;
    if (result?.error && !EXPECTED.includes(result.error.code)) console.error(tool, result.error);
    return result?.ok ? result : undefined;
  }
  const steps = [
    (tag: string) => call('query_notebook', { question: tag }, tag),
    (tag: string) => call('ask_question', { question: tag, source_format: 'inline' }, tag),
    () => call('list_sources', {}, 'Tea'),
    () => call('search_sources', { query: 'tea' }, 'leaves'),
    () => call('list_mutations'),
    async () =>
      rmSync((await call('download_audio', { destination_dir: rig.project }))?.file_path ?? `${rig.project}/none`, {
        force: true,
      }),
    async (tag: string) => {
      const note_id = (await call('create_note', { content: tag, idempotency_key: tag }))?.note_id;
      if (note_id) await call('delete_note', { note_id, idempotency_key: `undo ${tag}` }, note_id);
      tally.writes += note_id ? 2 : 1;
    },
  ];
  for (let turn = 0; running; turn++) {
    await random.pick(steps)(`${name}-${turn}.`);
    await sleep(200);
  }
}

/** The kills stop after 60% of the run, so that a leak in relay or worker has time to show. */
async function upset(killsUntil: number): Promise<void> {
  const kills = [() => browser.killRelay(), () => browser.killWorker(), () => browser.restart()];
  for (let turn = 0; running; turn++) {
    await sleep(10_000);
    google.rotate();
    // The simulator's own past would slow it down.
    google.log = [];
    for (const notebook of google.notebooks.values()) notebook.notes = notebook.notes.filter(({ deleted }) => !deleted);
    if (turn % 3 === 2 && Date.now() < killsUntil) await kills[tally.kills++ % kills.length]?.();
  }
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const handles = (pid: number) => readdirSync(`/proc/${pid}/fd`).length;

async function sample(servers: number[]) {
  const relay = (await until('the relay', () => browser.relay())).relayPid;
  const processes = execFileSync('ps', ['-o', 'rss=,args=', '-g', `${browser.pid}`], { encoding: 'utf8' }).split('\n');
  return {
    'Servers, MiB each': sum(servers.map(residentMiB)) / servers.length,
    'Relay, MiB': residentMiB(relay),
    'Extension, MiB':
      sum(processes.filter((line) => line.includes('--extension-process')).map((line) => Number.parseInt(line, 10))) /
      1024,
    Handles: sum([...servers, relay].map(handles)),
    'Files in the config and project folders': sum(
      [rig.config(), rig.project].map((folder) => readdirSync(folder, { recursive: true }).length),
    ),
  };
}

/** Counts the journal's records, lets 31 days pass, and counts again. */
async function journalBeforeAndAfterExpiry(): Promise<number[]> {
  const { worker, close } = await browser.attach();
  const count = () =>
    worker.evaluate<number>(
      `new Promise((done) => { indexedDB.open('journal').onsuccess = ({ target }) => { target.result.transaction('requests').objectStore('requests').count().onsuccess = (event) => done(event.target.result); }; })`,
    );
  const counts = [await count()];
  clock.aheadMs += 31 * 86_400_000;
  // The worker learns the time from Google's page.
  await (await rig.agentOn(rig.notebook(ALL_GRANTS))).ok('create_note', { content: 'Later', idempotency_key: 'later' });
  await worker.evaluate(`chrome.alarms.create('tidy', { when: Date.now() + 100 })`);
  do counts.push(await sleep(3000).then(count));
  while (counts.at(-1) !== counts.at(-2));
  await close();
  return [counts[0] ?? 0, counts.at(-1) ?? 0];
}

try {
  const notebooks = Array.from({ length: STDIO_CLIENTS + HTTP_CLIENTS }, () => rig.notebook());
  rig.allow(notebooks.map(({ id }) => ({ id, account: ME, allow: ALL_GRANTS })));
  const http = await rig.http(['--root', rig.project]);
  const agents = await Promise.all(notebooks.map((_, index) => (index < STDIO_CLIENTS ? rig.agent() : http.agent())));
  const clients = notebooks.map(async (notebook, index) => {
    const agent = agents[index] as Agent;
    addAudio(notebook, 'Audio');
    await agent.ok('select_notebook', { notebook_id: notebook.id, save_for_project: false });
    await work(agent, notebook.id, `client${index}`);
  });
  const upsets = upset(Date.now() + minutes * 60_000 * 0.6);
  const samples: Awaited<ReturnType<typeof sample>>[] = [];
  while (samples.length < SAMPLES) {
    await sleep((minutes * 60_000) / SAMPLES);
    const measure = () => sample([...new Set(agents.map(({ pid }) => pid))]).catch(() => undefined);
    samples.push(await until('a sample between kills', measure));
    console.error(`${samples.length} of ${SAMPLES}: ${tally.calls} calls`);
  }
  running = false;
  await Promise.all([...clients, upsets]);

  table(
    `${minutes} minutes`,
    ['Minute', ...Object.keys(samples[0] ?? {})],
    samples.map((row, index) => [((index + 1) * minutes) / SAMPLES, ...Object.values(row)]),
  );
  const [stored = 0, left = 0] = await journalBeforeAndAfterExpiry();
  console.table({ ...tally, 'journal records': stored, 'left after 31 days': left });
  const [earlier = [], last = []] = [samples.at(-4), samples.at(-1)].map((row) => Object.values(row ?? {}));
  const isGrowing = last.some((value, index) => value > (earlier[index] ?? 0) * 1.15 + 5);
  process.exitCode =
    tally.crossed || tally.lost || tally['other errors'] || isGrowing || left > tally['cut by a kill'] ? 1 : 0;
} finally {
  running = false;
  await rig.stop();
}
