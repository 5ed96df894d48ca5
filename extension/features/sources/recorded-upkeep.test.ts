import { describe, expect, test } from 'vitest';
import { hasRecordings, rawResult, recorded } from '../../../tests/support/recordings.ts';
import { type Call, CTX } from '../../google/batchexecute.ts';
import { resultOf } from '../../google/envelope.ts';
import { createLabel, listLabels, moveSource } from './labels-wire.ts';
import { checkStaleness, getGuide, renameSource } from './wire.ts';

/** Holds our request against the recorded one, and decodes the recorded reply. */
function replay<Result>(
  file: string,
  index: number,
  ours: (params: any) => Call<Result>,
  newer = (params: any) => params,
) {
  const { call: id, request, response } = recorded(file, index);
  const call = ours(request.params);
  expect([call.id, call.params]).toEqual([id, newer(request.params)]);
  return call.decode(resultOf(response.body, id));
}

const withContext = (params: unknown[]) => [...params, CTX];

describe.skipIf(!hasRecordings)('recorded upkeep of sources', () => {
  const list = (file: string, index: number) =>
    replay(
      file,
      index,
      ([, notebook]) => listLabels(notebook),
      ([, notebook]) => [CTX, notebook],
    );

  test('a label is made', () => {
    expect(list('label_create', 0)).toEqual([]);
    const call = createLabel(recorded('label_create', 1).request.params[1], 'VCR Test Label');
    const withoutEmoji = (params: any[]) => params.with(5, [[params[5][0][0], '']]);
    expect(replay('label_create', 1, () => call, withoutEmoji)).toEqual([
      { id: expect.stringMatching(/^fdfc8ac4/), name: 'VCR Test Label', sourceIds: [] },
    ]);
  });

  test.each([
    ['label_add', 'into', 2, 0],
    ['label_remove', 'out of', 0, 2],
  ] as const)('%s', (file, way, filled, empty) => {
    const [{ id, sourceIds }] = list(file, filled) as [any];
    expect(sourceIds).toHaveLength(1);
    replay(file, 1, ([, notebook]) => moveSource(notebook, sourceIds[0], way, id));
    expect(list(file, empty)).toMatchObject([{ id, sourceIds: [] }]);
  });

  test('a Drive file is fresh, and of a web page nothing is known', () => {
    const check = (file: string) => replay(file, 1, ([, [id]]) => checkStaleness('nb', id));
    expect([check('sources_check_freshness_drive'), check('sources_check_freshness')]).toEqual([false, undefined]);
  });

  test('a rename', () => {
    replay('sources_rename', 1, ([, [id]]) => renameSource('nb', id, 'VCR Test Renamed Source'), withContext);
  });

  test('a guide', () => {
    const { summary, keywords } = replay('sources_get_guide', 1, ([[[[id]]]]) => getGuide('nb', id), withContext);
    expect(summary).toMatch(/^This educational repository/);
    expect(keywords).toEqual(rawResult(recorded('sources_get_guide', 1)).flat(9).filter(Boolean).slice(1));
    expect(keywords.length).toBeGreaterThan(2);
  });
});
