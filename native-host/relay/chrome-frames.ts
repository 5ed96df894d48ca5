import type { ToWorker } from '../../shared/messages.ts';
import { head } from '../../shared/text.ts';
import { encodeFrame } from '../ipc/frames.ts';

/** One byte more and Chrome closes the port. */
export const CHROME_FRAME_BYTES = 1024 * 1024;
/** A UTF-16 unit of JSON takes at most three bytes inside a part. */
const PART_UNITS = 340_000;

export function* framesForChrome(message: ToWorker): Generator<Buffer> {
  const json = JSON.stringify(message);
  // Chrome drops JSON that holds half a surrogate pair. Inside a part, that escape is plain text.
  if (Buffer.byteLength(json) <= CHROME_FRAME_BYTES && !json.includes('\\ud')) {
    yield encodeFrame(json);
    return;
  }
  for (let start = 0; start < json.length; ) {
    const text = head(json.slice(start), PART_UNITS);
    start += text.length;
    yield encodeFrame(JSON.stringify({ type: 'part', text, last: start === json.length } satisfies ToWorker));
  }
}
