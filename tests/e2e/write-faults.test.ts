import { describe, expect, test } from 'vitest';
import { FAULTS } from '../support/faults.ts';
import { ALL_GRANTS } from '../support/rig.ts';
import { useRig } from '../support/use-rig.ts';
import { idsIn, type Planned, SETTINGS_CASES, WRITE_CASES } from '../support/write-cases.ts';

const rig = useRig();
const { google } = rig;

function expectOnce(write: Planned, result: any): void {
  expect(result, JSON.stringify(result)).toMatchObject({ ok: true });
  expect(write.hasLanded()).toBe(true);
  const { made, reported } = idsIn(result);
  if (write.copies)
    expect(
      write
        .copies()
        .map(({ id }) => id)
        .sort(),
    ).toEqual([...made, ...reported].sort());
}

describe.each(Object.entries({ ...WRITE_CASES, ...SETTINGS_CASES }))('%s', (name, plan) => {
  // A row that no reply named may be someone else's, so a file's bytes go to a second one.
  const reservations = name === 'a file' ? 2 : 1;

  async function arrange(fault?: keyof typeof FAULTS) {
    const notebook = rig.notebook(ALL_GRANTS);
    const agent = await rig.agentOn(notebook);
    await agent.ok('list_sources');
    const write = await plan(rig, notebook, 'tag-1');
    const land = fault && FAULTS[fault](google, write);
    const call = (idempotency_key = 'k') => agent.call(write.tool, { ...write.args, idempotency_key });
    const state = async () => (await agent.ok('list_mutations')).mutations.at(-1).state;
    return { write, land, call, state, sent: () => google.requests(write.call).length };
  }

  test('with no fault it is sent once, whatever the key of a retry', async () => {
    const { write, call, sent } = await arrange();
    const [first, racing] = await Promise.all([call(), call('racing')]);
    for (const result of [first, racing]) expectOnce(write, result);
    for (const key of ['k', 'fresh'])
      expect(await call(key)).toMatchObject({ replayed: true, confirmed_at: expect.any(String) });
    expect(sent()).toBe(1);
  });

  test('never sent: the same key works later', async () => {
    const { write, call, sent } = await arrange();
    google.on('page', (exchange) => exchange.http(503), { times: 9 });
    expect([(await call()).error.code, sent()]).toEqual(['UPSTREAM_UNAVAILABLE', 0]);
    google.clearFaults();
    expectOnce(write, await call());
  });

  test('refused: the same key works later', async () => {
    const { write, call, state } = await arrange('refused');
    expect([(await call()).error.code, write.hasLanded(), await state()]).toEqual([
      'RESOURCE_EXHAUSTED',
      false,
      'REJECTED',
    ]);
    expectOnce(write, await call());
  });

  test('lost on the way there: a creation stays frozen, a change is made after a read', async () => {
    const { write, call, sent } = await arrange('lost on the way there');
    const first = await call();
    if (!write.copies) return expectOnce(write, first);
    expect([first.error.code, (await call('fresh')).error.code, sent()]).toEqual([
      'MUTATION_UNKNOWN',
      'MUTATION_UNKNOWN',
      1,
    ]);
  });

  test('landed with the reply lost: a read confirms it', async () => {
    const { write, call, sent } = await arrange('landed, with the reply lost');
    expectOnce(write, await call());
    expect(sent()).toBe(reservations);
  });

  test('throttled: nothing is frozen', async () => {
    const { write, call, state } = await arrange('throttled');
    expect([(await call()).error.code, await state()]).toEqual(['RESOURCE_EXHAUSTED', 'REJECTED']);
    expectOnce(write, await call());
  });

  test('landed late: a retry under a fresh key finds it', async () => {
    const { write, call, land, state } = await arrange('landed late');
    expect((await call()).error?.code).toBe(write.copies && 'MUTATION_UNKNOWN');
    await land?.();
    expectOnce(write, await call('fresh'));
    expect([await state(), write.copies?.().length ?? 1]).toEqual(['CONFIRMED', reservations]);
  });

  test.each(['re-sent by Chrome and accepted', 're-sent by Chrome and refused'] as const)('%s', async (fault) => {
    const { write, call, sent } = await arrange(fault);
    const result = await call();
    expectOnce(write, result);
    expect(sent()).toBe(fault.endsWith('refused') ? 1 + reservations : 2);
    // These have only a name or options to go by, so their twins are reported and never removed.
    const isReported = name === 'a file' || (fault.endsWith('accepted') && /Studio|research run/.test(name));
    expect(idsIn(result).reported).toHaveLength(isReported ? 1 : 0);
  });

  if (name === 'a file') {
    test('cut off mid-upload: the bytes go to the same row', async () => {
      const { write, call, sent } = await arrange('cut off mid-upload');
      expectOnce(write, await call());
      expect([sent(), google.requests('upload-bytes').length]).toEqual([1, 2]);
    });
  }
});
