import pLimit from 'p-limit';
import { CHUNK_BYTES, CHUNKS_IN_FLIGHT } from '../../shared/limits.ts';
import { ChunkData } from '../../shared/messages.ts';
import type { OfferedFile } from '../../shared/operations/sources.ts';
import type { CallContext } from '../operations/context.ts';

const REPORT_EVERY = 16;

/** The worker asks for each chunk, which is the back-pressure. A Blob for each moves it out of the worker's memory. */
export async function pullFile({ handle, size, name }: OfferedFile, { server, progress }: CallContext): Promise<Blob> {
  const total = Math.ceil(size / CHUNK_BYTES);
  const limit = pLimit(CHUNKS_IN_FLIGHT);
  const chunks = limit.map(Array.from({ length: total }), async (_, index) => {
    const { base64 } = ChunkData.parse(await server.request('read_chunk', { handle, offset: index * CHUNK_BYTES }));
    if (index % REPORT_EVERY === REPORT_EVERY - 1) progress({ message: `Reading ${name}`, done: index + 1, total });
    return new Blob([Uint8Array.fromBase64(base64)]);
  });
  return new Blob(await chunks.finally(limit.clearQueue));
}
