import { expect, test, vi } from 'vitest';
import { snapshot } from '../../../tests/simulator/chat.ts';
import { blocksOf } from '../../../tests/simulator/rows.ts';
import {
  chunk,
  ending,
  GUARD,
  resultFrame,
  errorBody as staleTokenBody,
  statusFrame,
} from '../../../tests/simulator/wire.ts';
import { fc, splitAt, streamOf } from '../../../tests/support/property.ts';
import { readAnswer } from './answer-wire.ts';

const frame = (payload: unknown) => chunk([resultFrame('chat', payload)]);
const early = frame(snapshot('So far', [], { last: false }));
const END = ending(2, 100);

test('any text, split anywhere, gives the same answer', () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: 'grapheme', minLength: 1 }), fc.array(fc.nat()), async (text, cuts) => {
      const body =
        GUARD +
        early +
        frame([]) +
        frame(snapshot(text, [{ sourceId: 's', blocks: blocksOf('é😀') }])) +
        frame([]) +
        END;
      const answer = await readAnswer(streamOf(...splitAt(Buffer.from(body), cuts)));
      expect(answer).toMatchObject({ text, citations: [{ sourceId: 's', excerpt: 'é😀' }] });
    }),
  ));

test('a stream cut before the end of its last frame is never an answer', () => {
  const body = GUARD + early + frame(snapshot('Whole.', []));
  return fc.assert(
    fc.asyncProperty(fc.nat(body.length - 2), async (length) => {
      await expect(readAnswer(streamOf(body.slice(0, length)))).rejects.toMatchObject({ code: 'STREAM_SEVERED' });
    }),
  );
});

test.each([
  ['text and an end mark, but no final frame', early + END, 'STREAM_SEVERED'],
  ['an end mark alone', END, 'RESOURCE_EXHAUSTED'],
  ['a status after some text', early + chunk([statusFrame('chat', 8)]) + END, 'RESOURCE_EXHAUSTED'],
  ['a filtered answer', frame([['', null, null, 2], null, null, null, true]) + END, 'UNGROUNDED_RESPONSE'],
  ['another shape', frame(['text', null, null, null, true]) + END, 'UPSTREAM_SCHEMA_DRIFT'],
])('%s', (_name, body, code) => expect(readAnswer(streamOf(GUARD + body))).rejects.toMatchObject({ code }));

test('a citation that cannot be read keeps its place', async () => {
  const payload: any = snapshot('a [2]', [{ blocks: [] }, { sourceId: 's', blocks: blocksOf('x') }]);
  payload[0][4][3][0] = null;
  const { citations } = await readAnswer(streamOf(GUARD + frame(payload)));
  expect(citations.map(({ sourceId }) => sourceId)).toEqual([undefined, 's']);
});

test('earlier frames are never parsed', async () => {
  const body = GUARD + early.repeat(50) + frame(snapshot('Done.', [])) + END;
  const parse = vi.spyOn(JSON, 'parse');
  await readAnswer(streamOf(body));
  const parsed = parse.mock.calls.map(([text]) => text);
  parse.mockRestore();
  expect(parsed.filter((text) => text.includes('Done.'))).toHaveLength(2);
  expect(parsed.filter((text) => text.includes('So far'))).toEqual([]);
});

test('a stale token is known by its frame, also inside HTTP 200', async () => {
  await expect(readAnswer(streamOf(staleTokenBody('fresh')))).rejects.toMatchObject({
    code: 'AUTH_REQUIRED',
    changedNothing: true,
  });
});
