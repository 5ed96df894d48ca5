import { constants, type Http2ServerRequest, type Http2ServerResponse } from 'node:http2';
import { body, chunk, ending, GUARD, resultFrame, Status, statusFrame } from './wire.ts';

/** One request that passed the sign-in checks. A fault decides whether it takes effect and what comes back. */
export class Exchange {
  constructor(
    readonly call: string,
    readonly params: any,
    readonly account: string | undefined,
    /** Makes the request take effect, and gives the way to send its normal reply. */
    private readonly effect: (exchange: Exchange) => (() => void) | Promise<() => void>,
    readonly request: Http2ServerRequest,
    readonly response: Http2ServerResponse,
    private readonly killConnection: () => void,
  ) {}

  async apply(): Promise<() => void> {
    try {
      return await this.effect(this);
    } catch (error) {
      if (error instanceof Status) return () => this.status(error.code);
      throw error;
    }
  }

  async proceed(): Promise<void> {
    (await this.apply())();
  }

  http(status: number, content: string | Buffer = '', headers: Record<string, string> = {}): void {
    if (this.response.stream?.destroyed) return;
    this.response.writeHead(status, { 'content-type': 'application/json; charset=utf-8', ...headers }).end(content);
  }

  result(result: unknown): void {
    if (this.call !== 'chat') {
      this.http(200, body(resultFrame(this.call, result)));
      return;
    }
    const snapshots = result as unknown[];
    const start = GUARD + snapshots.map((snapshot) => chunk([resultFrame('chat', snapshot)])).join('');
    this.http(200, start + ending(snapshots.length, Buffer.byteLength(start)));
  }

  status(code: number): void {
    this.http(200, body(statusFrame(this.call, code)));
  }

  /** Sends part of a reply and waits until it has left. */
  async stream(part: string | Buffer, headers: Record<string, string> = {}): Promise<void> {
    if (!this.response.headersSent)
      this.response.writeHead(200, { 'content-type': 'application/json; charset=utf-8', ...headers });
    await new Promise((resolve) => this.response.write(part, resolve));
  }

  /** Breaks this stream alone, which Chrome does not answer with a second copy. */
  drop(): void {
    this.request.stream.on('error', () => {}).destroy(new Error(`reset with ${constants.NGHTTP2_INTERNAL_ERROR}`));
  }

  /** Kills the connection before any header, so that Chrome sends the request again. */
  resetConnection(): void {
    this.killConnection();
  }
}
