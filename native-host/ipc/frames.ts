import type { Readable } from 'node:stream';
import { invalid } from '../../shared/errors.ts';

const HEADER_BYTES = 4;

/** Chrome's framing, used on the local socket too: a little-endian length, then that many bytes of JSON. */
export function encodeFrame(json: string): Buffer {
  const frame = Buffer.allocUnsafe(HEADER_BYTES + Buffer.byteLength(json));
  frame.writeUInt32LE(frame.length - HEADER_BYTES);
  frame.write(json, HEADER_BYTES);
  return frame;
}

function parseFrame(body: Buffer): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    throw invalid('A frame is not JSON.');
  }
}

export class FrameDecoder {
  #chunks: Buffer[] = [];
  #buffered = 0;
  #bodyBytes: number | undefined;

  constructor(public maxBytes: number) {}

  /** Throws on a frame that is too long or is not JSON. Nothing after such a frame can be trusted. */
  *push(chunk: Buffer): Generator<unknown> {
    this.#chunks.push(chunk);
    this.#buffered += chunk.length;
    while (this.#buffered >= (this.#bodyBytes ?? HEADER_BYTES)) {
      if (this.#bodyBytes === undefined) {
        this.#bodyBytes = this.#take(HEADER_BYTES).readUInt32LE();
        if (this.#bodyBytes > this.maxBytes)
          throw invalid(`A frame of ${this.#bodyBytes} bytes passes the limit of ${this.maxBytes}.`);
      } else {
        const body = this.#take(this.#bodyBytes);
        this.#bodyBytes = undefined;
        yield parseFrame(body);
      }
    }
  }

  #take(bytes: number): Buffer {
    const [only, second] = this.#chunks;
    const all = only && !second ? only : Buffer.concat(this.#chunks);
    this.#chunks = all.length > bytes ? [all.subarray(bytes)] : [];
    this.#buffered -= bytes;
    return all.subarray(0, bytes);
  }
}

/** `onFault` hears of a bad frame, and of whatever `onMessage` throws. Reading stops there. */
export function readFrames(
  stream: Readable,
  decoder: FrameDecoder,
  onMessage: (message: unknown) => void,
  onFault: (error: unknown) => void,
): void {
  stream.on('data', function read(chunk: Buffer) {
    try {
      for (const message of decoder.push(chunk)) onMessage(message);
    } catch (error) {
      stream.off('data', read);
      onFault(error);
    }
  });
}
