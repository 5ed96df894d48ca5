import { describe, expect, test } from 'vitest';
import { readAnswer } from '../extension/features/chat/answer-wire.ts';
import { getOverview } from '../extension/features/notebooks/wire.ts';
import { listNotes } from '../extension/features/notes/wire.ts';
import { listRuns } from '../extension/features/research/wire.ts';
import { getSourceBlocks } from '../extension/features/sources/wire.ts';
import { RENDERERS } from '../extension/features/studio/render.ts';
import { decodeArtifact } from '../extension/features/studio/wire.ts';
import { markdown } from '../extension/google/document.ts';
import { resultOf } from '../extension/google/envelope.ts';
import { listRecentNotebooks } from '../extension/google/notebook-list.ts';
import { getNotebook } from '../extension/google/notebook-row.ts';
import { at } from '../extension/google/slots.ts';
import { encodeFrame, FrameDecoder } from '../native-host/ipc/frames.ts';
import { withCitations } from '../native-host/server/chat/citations.ts';
import { BridgeError } from '../shared/errors.ts';
import { Scrubber } from '../shared/scrubber.ts';
import { STUDIO_KINDS } from '../shared/studio-kinds.ts';
import { body, resultFrame } from './simulator/wire.ts';
import { HOSTILE } from './support/hostile.ts';
import { fc, splitAt, streamOf } from './support/property.ts';
import { hasRecordings, rawResult, recorded, recordedCalls } from './support/recordings.ts';

async function expectValueOrCode(parse: () => unknown): Promise<void> {
  const failure = await (async () => void (await parse()))().catch((error) => error);
  if (failure !== undefined) expect(failure).toBeInstanceOf(BridgeError);
}

// At this size a quadratic parser would not end within the test's time.
test.each(Object.keys(HOSTILE))('%s: hostile sizes and depths give a value or a coded error', async (parser) => {
  for (const feed of HOSTILE[parser]!) await expectValueOrCode(() => feed(1_000_000));
});

const splices = fc.array(
  fc.tuple(fc.nat(), fc.nat(200), fc.constantFrom('', '[', ']', '"', '\\', '\n', 'null', ',', '{}', '\ud800')),
  { minLength: 1, maxLength: 4 },
);
const spliced = (text: string, edits: [number, number, string][]) =>
  edits.reduce(
    (text, [at, length, inserted]) =>
      text.slice(0, at % (text.length + 1)) + inserted + text.slice((at % (text.length + 1)) + length),
    text,
  );

test('damaged frames give messages or a coded error', () =>
  fc.assert(
    fc.asyncProperty(splices, fc.array(fc.nat()), (edits, cuts) => {
      const bytes = Buffer.from(
        spliced(encodeFrame('{"type":"cancel","id":1}').toString('latin1').repeat(20), edits),
        'latin1',
      );
      const decoder = new FrameDecoder(1000);
      return expectValueOrCode(() => splitAt(bytes, cuts).flatMap((part) => [...decoder.push(Buffer.from(part))]));
    }),
  ));

/** Follows `way` down the reply and puts `value` where it ends. */
function mutated(node: any, [step, ...way]: number[], value: unknown): unknown {
  const filled = Array.isArray(node) ? node.flatMap((item, index) => (item === null ? [] : index)) : [];
  const index = filled[(step ?? 0) % filled.length];
  return step === undefined || index === undefined ? value : node.with(index, mutated(node[index], way, value));
}

function renderAll(rows: unknown): void {
  for (const { kind, row, title } of [rows].flat().map(decodeArtifact)) {
    const { holds, files } = kind === 'other' || kind === 'file' ? STUDIO_KINDS.audio : STUDIO_KINDS[kind];
    if (holds !== 'media' && at(row, 9, 0) !== '')
      for (const [format, place] of Object.entries(files)) RENDERERS[holds](at(row, ...place), format, title);
  }
}

const READERS: [string, number, (result: any, params: any) => unknown][] = [
  ['notebooks_list', 0, (result) => listRecentNotebooks.decode(result)],
  ['research_import_verification', 9, (result, params) => getNotebook(params[0]).decode(result)],
  ['notebooks_get_description', 0, (result) => getOverview('').decode(result)],
  ['mcp_studio_delete_note', 0, (result) => listNotes('').decode(result)],
  [
    'sources_get_fulltext',
    1,
    (result, params) => new Scrubber().text(markdown(getSourceBlocks('', params[0][0]).decode(result)).text),
  ],
  ['research_deep_poll_long', 8, (result) => listRuns('').decode(result)],
  ['artifacts_list', 0, (result) => renderAll(result[0])],
  ['artifacts_download_quiz', 1, renderAll],
  ['generate_mind_map_interactive', 15, renderAll],
];

describe.skipIf(!hasRecordings)('mutated recordings give a value or a coded error', () => {
  const mutation = fc.tuple(
    fc.array(fc.nat(), { maxLength: 14, size: 'max' }),
    fc.oneof(fc.jsonValue({ maxDepth: 3 }), fc.constantFrom(1e308, -1, [[]], { 101: 2 })),
  );

  test.each(READERS)('%s', async (file, index, read) => {
    const exchange = recorded(file, index);
    const [{ call, request, response }, result] = [exchange, rawResult(exchange)];
    read(result, request.params);
    await fc.assert(
      fc.asyncProperty(mutation, splices, async ([way, value], edits) => {
        for (const text of [body(resultFrame(call, mutated(result, way, value))), spliced(response.body, edits)])
          await expectValueOrCode(() => read(resultOf(text, call), request.params));
      }),
    );
  });

  test('an answer, through to its citation markers', () => {
    const exchange = recordedCalls('chat').find(({ name }) => name.startsWith('chat_next_steps'))!;
    const last = rawResult(exchange);
    const render = async (stream: string) => {
      const { text, citations } = await readAnswer(streamOf(stream));
      withCitations(
        { answer: text, sources: citations.map(({ excerpt }, index) => ({ index, title: '', excerpt })) },
        'inline',
      );
    };
    return fc.assert(
      fc.asyncProperty(mutation, splices, async ([way, value], edits) => {
        for (const stream of [
          body(resultFrame('chat', mutated(last, way, value))),
          spliced(body(resultFrame('chat', last)), edits),
        ])
          await expectValueOrCode(() => render(stream));
      }),
    );
  });
});
