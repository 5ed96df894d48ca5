import { describe, expect, test } from 'vitest';
import { clock } from '../simulator/state.ts';
import { addAudio } from '../simulator/studio.ts';
import { personAt } from '../support/person.ts';
import { ME } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { gate, sleep, until } from '../support/wait.ts';
import { holdBack, writerOn } from '../support/writer.ts';

const rig = useRig();
const { google } = rig;
const MINUTE = 60_000;
const NOTE = { title: 'T', content: 'Ours' };

async function release(label: string, browser = rig.browser): Promise<void> {
  const popup = await (await personAt(browser)).open('popup');
  const row = popup.getByRole('listitem').filter({ hasText: label }).filter({ hasText: 'create_note ·' });
  await row.getByRole('button', { name: 'Release' }).click();
  await row.waitFor({ state: 'detached' });
}

describe('look-alikes', () => {
  test("a person's empty note with our title stays theirs", async () => {
    const { notebook, agent, write } = await writerOn(rig, ['write']);
    holdBack(rig, 'CYK0Xb');
    await write('create_note', NOTE, 'k');
    const theirs = google.addNote(notebook, 'T', '');
    expect((await agent.ok('list_mutations')).unknown_count).toBe(1);
    expect([(await write('create_note', NOTE, 'k')).error.code, theirs.content]).toEqual(['MUTATION_UNKNOWN', '']);
    theirs.content = 'Their words';
    expect((await write('create_note', NOTE, 'k')).error.code).toBe('MUTATION_UNKNOWN');
    expect((await write('delete_note', { note_id: theirs.id })).error.code).toBe('ALLOWLIST_DENIED');
    expect(notebook.notes).toEqual([expect.not.objectContaining({ deleted: true })]);
  });

  test("a person's default audio may confirm ours, and is not ours to delete", async () => {
    const { notebook, agent, write } = await writerOn(rig, ['write']);
    holdBack(rig, 'R7cb6c');
    await agent.error('generate_audio');
    const theirs = addAudio(notebook, 'Theirs');
    expect((await agent.ok('generate_audio')).unverified).toEqual([theirs.id]);
    expect((await write('delete_artifact', { artifact_id: theirs.id })).error.message).toContain('"delete"');
    expect(notebook.artifacts).toEqual([theirs]);
  });

  test('one that was made long after the request confirms nothing', async () => {
    const { notebook, agent } = await writerOn(rig, ['write']);
    holdBack(rig, 'R7cb6c');
    await agent.error('generate_audio');
    clock.aheadMs += 60 * MINUTE;
    addAudio(notebook, 'Theirs');
    expect((await agent.error('generate_audio')).code).toBe('MUTATION_UNKNOWN');
  });

  test("our bytes never go to a person's waiting row of the same name", async () => {
    const { notebook, add } = await writerOn(rig, ['write']);
    google.on('o4cbdc', (exchange) => {
      google.addSource(notebook, 'a.pdf', '', { status: 5, type: 0 });
      exchange.drop();
    });
    const { possible_duplicates } = await add('file', rig.write('a.pdf', '%PDF'));
    const [, theirs, ours] = notebook.sources;
    expect([theirs!.status, ours!.status, possible_duplicates]).toEqual([5, 2, [theirs!.id]]);
  });

  test.each([
    ['both', ['intro', 'api']],
    ['the second', ['api']],
  ])('two routes of one page each have their own fate when %s landed', async (_which, landed) => {
    const { notebook, add } = await writerOn(rig, ['write', 'web']);
    const url = (route: string) => `https://example.com/#/${route}`;
    google.on('izAoDd', async (exchange) => {
      exchange.params[0].splice(0, 2 - landed.length);
      await exchange.apply();
      exchange.drop();
    });
    const { sources, error } = await add('url', `${url('intro')}\n${url('api')}`);
    const held = notebook.sources.slice(1);
    expect(held.map((source) => source.url)).toEqual(landed.map(url));
    expect((sources ?? error.confirmed).map(({ id }: any) => id)).toEqual(held.map(({ id }) => id));
    expect(error?.unknown).toEqual(landed.length === 1 ? [url('intro')] : undefined);
  });
});

describe('late retries', () => {
  test('a keyless audio that lands late is the one that the advice leads to, and then no more', async () => {
    const { notebook, agent } = await writerOn(rig, ['write']);
    const land = holdBack(rig, 'R7cb6c');
    const { idempotency_key } = await agent.error('generate_audio');
    await land();
    expect((await agent.ok('list_mutations')).mutations).toMatchObject([{ idempotency_key, state: 'CONFIRMED' }]);
    expect([(await agent.ok('generate_audio')).artifact_id]).toEqual(notebook.artifacts.map(({ id }) => id));
    await agent.ok('generate_audio');
    expect(notebook.artifacts).toHaveLength(2);
  });

  test('an audio that was finished while the client had IN_PROGRESS has not been returned', async () => {
    const { notebook, agent } = await writerOn(rig, ['write'], ['--wait', '2']);
    await agent.ok('list_sources');
    google.on('R7cb6c', (exchange) => sleep(2200).then(() => exchange.proceed()));
    expect((await agent.error('generate_audio')).code).toBe('IN_PROGRESS');
    await until('the audio', () => notebook.artifacts.length).then(() => sleep(500));
    clock.aheadMs += 60 * MINUTE;
    expect([(await agent.ok('generate_audio')).artifact_id]).toEqual(notebook.artifacts.map(({ id }) => id));
  });

  test('what was confirmed in the background waits for its retry, and is adopted for 15 minutes after that', async () => {
    const { agent, write, notes } = await writerOn(rig, ['write']);
    const land = holdBack(rig, 'CYK0Xb');
    await write('create_note', NOTE);
    await land();
    await agent.ok('list_mutations');
    for (const [minutes, count] of [
      [16, 1],
      [14, 1],
      [16, 2],
    ] as const) {
      clock.aheadMs += minutes * MINUTE;
      expect([(await write('create_note', NOTE)).ok, notes().length]).toEqual([true, count]);
    }
  });

  test.each(['before', 'after', 'never'])('a write that lands %s its release is there once', async (when) => {
    const { write, notes } = await writerOn(rig, ['write']);
    const note = { ...NOTE, title: `Lands ${when}` };
    const land = holdBack(rig, 'CYK0Xb');
    await write('create_note', note, 'k');
    if (when === 'before') await land();
    await release(note.title);
    if (when === 'after') await land();
    const ids = [(await write('create_note', note)).note_id, (await write('create_note', note, 'k')).note_id];
    expect([ids, notes().length]).toEqual([[notes()[0]!.id, notes()[0]!.id], 1]);
  });

  test('the replay of a note that has been deleted says so', async () => {
    const { write, notes } = await writerOn(rig, ['write']);
    const { note_id } = await write('create_note', NOTE, 'k');
    await write('delete_note', { note_id });
    expect((await write('create_note', NOTE, 'k')).error).toMatchObject({
      code: 'NOT_FOUND',
      message: expect.stringContaining('deleted since'),
    });
    expect(notes()).toEqual([]);
  });

  test.each([
    [429, 'RESOURCE_EXHAUSTED', false],
    [429, 'RESOURCE_EXHAUSTED', true],
    [403, 'PERMISSION_DENIED', false],
  ])('HTTP %i is %s, and the retry makes one note (the first landed late: %s)', async (status, code, landsLate) => {
    const { write, notes } = await writerOn(rig, ['write']);
    const first = gate<{ apply(): unknown }>();
    google.on('CYK0Xb', (exchange) => {
      first.open(exchange);
      exchange.http(status);
    });
    expect((await write('create_note', NOTE)).error.code).toBe(code);
    if (landsLate) await (await first.opened).apply();
    expect([(await write('create_note', NOTE)).note_id]).toEqual(notes().map(({ id }) => id));
  });

  test("this computer's clock changes nothing", async () => {
    const { write, notes } = await writerOn(rig, ['write']);
    const { worker } = await personAt(rig.browser);
    await worker.evaluate('globalThis.realNow = Date.now; Date.now = () => realNow() + 86400000');
    await write('create_note', NOTE);
    await worker.evaluate('Date.now = realNow');
    await write('create_note', NOTE);
    expect(notes()).toHaveLength(1);
    clock.aheadMs += 180 * MINUTE;
    await write('create_note', NOTE);
    expect(notes()).toHaveLength(2);
  });
});

describe('two profiles with one account', () => {
  async function closeDuringWrite(name: string, lands: boolean) {
    const writer = await writerOn(rig, ['write']);
    await writer.agent.ok('list_sources');
    const second = await (await rig.addBrowser(name, [ME])).start();
    const note = { ...NOTE, title: name, idempotency_key: 'k' };
    google.on('CYK0Xb', async (exchange) => {
      if (lands) await exchange.apply();
      await rig.browser.stop();
    });
    expect((await writer.agent.error('create_note', note)).code).toBe('MUTATION_UNKNOWN');
    const other = await rig.agentOn(writer.notebook);
    return { ...writer, second, note, other };
  }

  test('the second finds what the first sent before it closed', async () => {
    const { other, note, notes } = await closeDuringWrite('finder', true);
    expect([(await other.ok('create_note', note)).note_id]).toEqual(notes().map(({ id }) => id));
    await rig.browser.start();
  });

  test('the second does not send it until a person releases it there', async () => {
    const { agent, other, second, note, notes } = await closeDuringWrite('releaser', false);
    expect([(await other.error('create_note', note)).code, notes()]).toEqual(['MUTATION_UNKNOWN', []]);
    await release(note.title, second);
    await other.ok('create_note', note);
    await rig.browser.start();
    expect([(await agent.ok('create_note', note)).note_id]).toEqual(notes().map(({ id }) => id));
  });
});

test('the row of a first step that lands after the file has gone in is named by the next look', async () => {
  const { notebook, agent, add } = await writerOn(rig, ['write']);
  rig.write('a.pdf', '%PDF');
  let land = async (): Promise<unknown> => undefined;
  google.on('o4cbdc', (exchange) => {
    land = () => exchange.apply();
    google.addSource(notebook, 'a.pdf', '', { status: 5 });
    exchange.http(504);
  });
  expect((await add('file', 'a.pdf', 'k')).possible_duplicates).toHaveLength(1);
  await land();
  const { id } = notebook.sources.at(-1)!;
  expect((await agent.ok('list_mutations')).mutations[0].possible_duplicates).toContain(id);
  expect((await add('file', 'a.pdf', 'k')).possible_duplicates).toContain(id);
});
