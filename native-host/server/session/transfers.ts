import { randomUUID } from 'node:crypto';
import { BridgeError, versionMismatch } from '../../../shared/errors.ts';
import { ChunkRead, ChunkWrite } from '../../../shared/messages.ts';
import type { RequestHandler } from '../../../shared/rpc.ts';
import { keepHeapSmall } from '../../warm.ts';

interface Endpoint {
  read?(offset: number): Buffer;
  write?(offset: number, bytes: Buffer): Promise<void>;
}

/** The files that running calls have opened for the worker. It can name one only by its handle, never by a path. */
export class Transfers {
  readonly #open = new Map<string, Endpoint>();

  async offer<T>(endpoint: Endpoint, call: (handle: string) => Promise<T>): Promise<T> {
    void keepHeapSmall();
    const handle = randomUUID();
    this.#open.set(handle, endpoint);
    return call(handle).finally(() => this.#open.delete(handle));
  }

  readonly serve: RequestHandler = async (method, params) => {
    if (method !== 'read_chunk' && method !== 'write_chunk')
      throw versionMismatch('The server does not know this call.');
    const { handle, offset } = ChunkRead.parse(params);
    const { read, write } = this.#open.get(handle) ?? {};
    if (method === 'read_chunk' && read) return { base64: read(offset).toString('base64') };
    if (method === 'read_chunk' || !write)
      throw new BridgeError('NOT_FOUND', 'The call that opened this file has ended. Call again.');
    await write(offset, Buffer.from(ChunkWrite.parse(params).base64, 'base64'));
    return {};
  };
}
