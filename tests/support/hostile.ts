import { readAnswer } from '../../extension/features/chat/answer-wire.ts';
import { markdown } from '../../extension/google/document.ts';
import { resultOf } from '../../extension/google/envelope.ts';
import { encodeFrame, FrameDecoder } from '../../native-host/ipc/frames.ts';
import { withCitations } from '../../native-host/server/chat/citations.ts';
import { Scrubber } from '../../shared/scrubber.ts';
import { fileHeadersIn } from '../../shared/sync-title.ts';

function filled(unit: string, size: number): string {
  return unit.repeat(Math.ceil(size / unit.length));
}

async function* inPieces(text: string): AsyncGenerator<Uint8Array> {
  const bytes = Buffer.from(text);
  for (let start = 0; start < bytes.length; start += 100) yield bytes.subarray(start, start + 100);
}

function nestedTables(depth: number): unknown[] {
  let blocks: unknown[] = [];
  for (let level = 0; level < depth; level++) blocks = [[0, 1, null, null, [1, 1, [[0, 1, [[0, 1, blocks]]]]]]];
  return blocks;
}

const frame = (payload: string) => `[["wrb.fr","id",${JSON.stringify(payload)}]]`;
const paragraph = (text: string, style?: unknown[]) => [0, 1, [[[0, 1, [text, style]]]]];
const sources = Array.from({ length: 9999 }, (_, index) => ({
  index: index + 1,
  source_id: null,
  title: 'T',
  excerpt: '',
}));
const over = (units: string[], parse: (text: string) => unknown) =>
  units.map((unit) => (size: number) => parse(filled(unit, size)));

/** For each parser that we wrote, ways to feed it about `size` bytes that would make a careless one quadratic or overflow its stack. */
export const HOSTILE: Record<string, ((size: number) => unknown)[]> = {
  frames: [
    (size) => {
      const [decoder, bytes] = [new FrameDecoder(2 ** 30), encodeFrame(`"${filled('a', size)}"`)];
      for (let start = 0; start < bytes.length; start += 10)
        Array.from(decoder.push(bytes.subarray(start, start + 10)));
    },
    (size) => Array.from(new FrameDecoder(100).push(Buffer.alloc(size - (size % 6), encodeFrame('{}')))),
  ],
  envelope: [
    ...over(['\n', '[[]]\n', '[', ' '], (text) => resultOf(text, 'id')),
    (size) => resultOf(frame(filled('[', size / 2) + filled(']', size / 2)), 'id'),
    ...over(['a', '[]\n', '[["wrb.fr",null,"[[\\"a\\"]]"]]\n'], (text) => readAnswer(inPieces(text))),
  ],
  'document tree': [
    (size) => markdown(nestedTables(size / 40)),
    (size) => markdown(Array.from({ length: size / 20 }, () => paragraph('a'))),
    (size) =>
      markdown([
        [0, 1, null, null, [1, 1, [[0, 1, Array(size / 20).fill([0, 1, []])], ...Array(size / 20).fill([0, 1, []])]]],
      ]),
    ...over([' ', '` ', ' a'], (text) => markdown([paragraph(text, [true, true, null, text, null, null, null, true])])),
  ],
  'citation markers': over(
    ['[', '[1', '[1,', '1,', '`', '` `` ``` a', '`a\n\n', '```\n', '$', '$a ', '$$a', '> ', '~', '[1-9999]'],
    (answer) => withCitations({ answer, sources }, 'inline'),
  ),
  scrubber: over(['ya29.', 'Bearer ', 'SID=', '__Secure-', 'a'], (text) => new Scrubber().text(text)).concat(
    over(['a', 'a.', 'your_'], (text) => new Scrubber().text(`SID=${text}1`)),
  ),
  'bundle headers': over(['=== ', '=== a #'], fileHeadersIn),
};
