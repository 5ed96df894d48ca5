import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TOOLS } from '../../shared/contracts/index.ts';
import { personAt } from '../support/person.ts';
import { ME, REPO } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';

const rig = useRig();
const { google } = rig;
const PLANTED = 'Planted words';
const DRIVE_LINK = 'https://docs.google.com/document/d/1AbCdEfGhIjKlMnOp/edit';

/** The calls that the run does not make, and why. */
const LEFT_OUT = {
  KmcKPe: 'A revision needs a deck, and each takes minutes and much quota',
  QDyure: 'A test must give nobody access',
  Rytqqe: 'A retry needs work that has failed',
  QA9ei: 'Deep research takes many minutes, and a free account has few',
};

function callsInSource(): string[] {
  const files = readdirSync(join(REPO, 'extension'), { recursive: true, encoding: 'utf8' });
  const source = files
    .filter((name) => /(?<!test)\.ts$/.test(name) && /^google|wire/.test(name))
    .map((name) => readFileSync(join(REPO, 'extension', name), 'utf8'));
  const lines = source.join('\n').match(/\bid: .*'\w{5,6}'.*|^export const PAGED_CALL_IDS.*/gm) ?? [];
  return [...new Set(lines.flatMap((line) => line.match(/(?<=')(?=\w*[A-Z\d])\w{5,6}(?=')/g) ?? []))].sort();
}

async function trial(person: Awaited<ReturnType<typeof personAt>>, ...flags: string[]) {
  const running = rig.cli(['doctor', '--full', '--json', ...flags]);
  await person.answer('Approve');
  const { stdout, stderr, status } = await running;
  const ids = [...google.notebooks.values()].flatMap((notebook) => [notebook, ...notebook.sources, ...notebook.notes]);
  for (const secret of [PLANTED, ME, '1AbCdEf', 'wikipedia', ...ids.map(({ id }) => id)])
    expect(stdout + stderr).not.toContain(secret);
  const report = JSON.parse(stdout);
  return { ...report, status, stderr, failing: report.checks.filter(({ ok }: any) => !ok) };
}

test('every tool has steps, or a reason', () =>
  expect(Object.entries(TOOLS).filter(([, { trial }]) => !trial?.length)).toEqual([]));

test('doctor --full makes every call in a notebook of its own, and leaves that empty and off the allowlist', async () => {
  const theirs = rig.notebook([], PLANTED);
  const [before, allowlist] = [structuredClone(theirs), readFileSync(rig.config('allowlist.json'), 'utf8')];
  const { status, failing, checks, stderr, scratch_notebook, facts } = await trial(
    await personAt(rig.browser),
    '--media',
    '--drive',
    DRIVE_LINK,
  );
  expect([status, failing, checks.filter(({ skipped }: any) => skipped)]).toEqual([0, [], []]);
  expect([stderr, facts.join('\n')]).toEqual([
    expect.stringContaining('Audio Overview'),
    expect.stringContaining('wXbhsf lists'),
  ]);
  const made = new Set(google.log.map(({ call }) => call));
  expect(callsInSource().length).toBeGreaterThan(25);
  expect(callsInSource().filter((call) => !made.has(call))).toEqual(Object.keys(LEFT_OUT).sort());
  const scratch = [...google.notebooks.values()].find(({ title }) => title === scratch_notebook)!;
  expect([
    scratch.sources,
    scratch.notes.filter(({ deleted }) => !deleted),
    scratch.artifacts,
    scratch.members,
  ]).toEqual([[], [], [], [ME]]);
  expect([theirs, readFileSync(rig.config('allowlist.json'), 'utf8')]).toEqual([before, allowlist]);
});

test('without the click nothing is made', async () => {
  const person = await personAt(rig.browser);
  const running = rig.cli(['doctor', '--full']);
  await (await person.approval()).getByText('three questions').waitFor();
  await person.answer('Deny');
  expect([(await running).status, google.notebooks.size]).toEqual([5, 0]);
});

/** Their replies hold nothing that we use, so no shape of them is wrong. */
const REPLY_UNUSED = /^(tGMBJ|AH0mwd|V5N4be|b7Wfje|le8sX|FLmJqe)$/;
const CALLS = [...callsInSource().filter((call) => !(call in LEFT_OUT)), 'chat'];
// Each run takes some seconds, so a plain test run takes every sixth. ALL_CALLS=1 takes all.
const SAMPLE = CALLS.filter((call, index) => process.env.ALL_CALLS || index % 6 === 0 || call === 'chat');

test.each(
  SAMPLE.flatMap((call) =>
    REPLY_UNUSED.test(call)
      ? [[call, 'refused']]
      : [
          [call, 'refused'],
          [call, 'reshaped'],
        ],
  ),
)('with %s %s, it names that call and goes on', async (call, how) => {
  const person = await personAt(rig.browser);
  const strange = [`${PLANTED} ${ME}`, 'https://wikipedia.example/', 1_790_000_000];
  google.on(
    call,
    async (exchange) => {
      if (how === 'refused') return exchange.status(9);
      await exchange.apply();
      exchange.result(call === 'chat' ? [strange] : strange);
    },
    { when: () => google.requests('CCqFvf').length > 0 },
  );
  const { status, failing, checks } = await trial(person, '--drive', DRIVE_LINK);
  const named = failing.find(({ name }: any) => name === `full: call ${call}`);
  expect([status, named?.skeleton]).toEqual([1, how === 'reshaped' ? '[text,text,number]' : undefined]);
  expect(named).toBeDefined();
  if (call !== 'CCqFvf')
    expect(checks).toContainEqual(expect.objectContaining({ name: 'full: list_mutations', ok: true }));
});

test('a browser that closes halfway leaves the report so far, and the name of the scratch notebook', async () => {
  const [person, asked] = [await personAt(rig.browser), google.log.length];
  const running = rig.cli(['doctor', '--full']);
  await person.answer('Approve');
  await expect
    .poll(() => google.log.slice(asked).some(({ call }) => call === 'CYK0Xb'), { timeout: 30_000, interval: 5 })
    .toBe(true);
  await rig.browser.stop('SIGKILL');
  const { stdout, status } = await running;
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/^ok +full: create_notebook.*Start it.*\d+ passed.*Now delete/ms),
  ]);
  expect(stdout).not.toContain(rig.home);
}, 120_000);
