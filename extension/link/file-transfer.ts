import pLimit from 'p-limit';
import type { OfferedFile } from '../../shared/contracts/sources.ts';
import { CHUNK_BYTES, CHUNKS_IN_FLIGHT } from '../../shared/limits.ts';
import { ChunkData } from '../../shared/messages.ts';
import type { Activity, Peer } from '../../shared/rpc.ts';

const REPORT_EVERY = 16;

/** The call that a file belongs to. */
interface Transfer {
  server: Peer;
  progress: Activity['progress'];
}

/** The worker asks for each chunk, which is the back-pressure. A Blob for each moves it out of the worker's memory. */
export async function pullFile({ handle, size, name }: OfferedFile, { server, progress }: Transfer): Promise<Blob> {
  const total = Math.ceil(size / CHUNK_BYTES);
  const limit = pLimit(CHUNKS_IN_FLIGHT);
  const chunks = limit.map(Array.from({ length: total }), async (_, index) => {
    const { base64 } = ChunkData.parse(await server.request('read_chunk', { handle, offset: index * CHUNK_BYTES }));
    if (index % REPORT_EVERY === REPORT_EVERY - 1) progress({ message: `Reading ${name}`, done: index + 1, total });
    return new Blob([Uint8Array.fromBase64(base64)]);
  });
  return new Blob(await chunks.finally(limit.clearQueue));
}

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** The same buffer is given each time, so use it before asking for more. */
async function* evenChunks(chunks: Chunks): AsyncGenerator<Uint8Array> {
  const buffer = new Uint8Array(CHUNK_BYTES);
  let filled = 0;
  for await (let rest of chunks) {
    while (rest.length) {
      const part = rest.subarray(0, CHUNK_BYTES - filled);
      buffer.set(part, filled);
      [filled, rest] = [(filled + part.length) % CHUNK_BYTES, rest.subarray(part.length)];
      if (!filled) yield buffer;
    }
  }
  if (filled) yield buffer.subarray(0, filled);
}

/** Reads from Google no faster than the server writes. Gives the size. */
export async function pushFile(
  handle: string,
  { chunks, size }: { chunks: Chunks; size?: number },
  { server, progress }: Transfer,
): Promise<number> {
  const inFlight: Promise<unknown>[] = [];
  let offset = 0;
  for await (const chunk of evenChunks(chunks)) {
    const writing = server.request('write_chunk', { handle, offset, base64: chunk.toBase64() });
    writing.catch(() => {});
    offset += chunk.length;
    const done = offset / CHUNK_BYTES;
    if (done % REPORT_EVERY === 0)
      progress({ message: 'Downloading', done, total: size && Math.ceil(size / CHUNK_BYTES) });
    if (inFlight.push(writing) === CHUNKS_IN_FLIGHT) await inFlight.shift();
  }
  await Promise.all(inFlight);
  return offset;
}
