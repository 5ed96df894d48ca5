import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { WebStandardStreamableHTTPServerTransport as Transport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import { CancelledNotificationSchema, isInitializeRequest, isJSONRPCRequest } from '@modelcontextprotocol/sdk/types.js';
import { createParser } from 'eventsource-parser';
import { createScanner } from 'jsonc-parser';
import { LIMITS } from '../../shared/limits.ts';
import type { Host } from '../server/session/host.ts';
import { refusal } from './http-guard.ts';
import { createMcpServer } from './server.ts';

const IDLE_MS = 30 * 60_000;

interface HttpSession {
  transport: Transport;
  end(): Promise<void>;
  openRequests: number;
  usedAt: number;
}

/** Undefined past the limit. A body that is only somewhat over is read to its end, or its sender would see a reset and no status. */
async function bodyOf(incoming: IncomingMessage): Promise<string | undefined> {
  const hopeless = LIMITS.httpBodyBytes * 4;
  if (Number(incoming.headers['content-length']) > hopeless) return undefined;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > hopeless) break;
    if (size <= LIMITS.httpBodyBytes) chunks.push(chunk);
  }
  return size > LIMITS.httpBodyBytes ? undefined : new TextDecoder().decode(Buffer.concat(chunks));
}

/** Parsed, `[{},{},…]` takes twenty times the memory of its text. */
function hasTooManyTokens(json: string): boolean {
  const scanner = createScanner(json, true);
  for (let tokens = 0; scanner.getPosition() < json.length; tokens++) {
    if (tokens === LIMITS.httpBodyTokens) return true;
    scanner.scan();
  }
  return false;
}

/** The SDK insists on a client that takes an event stream. For one that does not, the stream's replies become one JSON body. */
async function asJson(stream: Response, isBatch: boolean): Promise<Response> {
  const replies: string[] = [];
  createParser({ onEvent: ({ data }) => data && !('method' in JSON.parse(data)) && replies.push(data) }).feed(
    await stream.text(),
  );
  if (!replies.length) return refusal(404, 'The session ended during the call. Initialize a new one.', -32001);
  const headers = { 'content-type': 'application/json', 'mcp-session-id': stream.headers.get('mcp-session-id') ?? '' };
  return new Response(isBatch ? `[${replies}]` : replies[0], { headers });
}

/** The SDK never answers a cancelled request, which would keep its POST open for good. */
function endCancelled(transport: Transport, id: string | number): void {
  transport.send({ jsonrpc: '2.0', id, error: { code: -32800, message: 'Request cancelled' } }).catch(() => {});
}

/** Each Mcp-Session-Id has an MCP server, and so a lock, of its own. */
export class HttpSessions {
  readonly #sessions = new Map<string, HttpSession>();

  constructor(private readonly host: Host) {
    setInterval(() => {
      for (const session of this.#idle()) if (Date.now() - session.usedAt > IDLE_MS) void session.end();
    }, 60_000).unref();
  }

  async handle(request: Request, outgoing: ServerResponse): Promise<Response> {
    let parsedBody: unknown;
    if (request.method === 'POST') {
      const body = await bodyOf(outgoing.req);
      if (body === undefined)
        return refusal(413, `The body passes the limit of ${LIMITS.httpBodyBytes / 2 ** 20} MiB. Send less at a time.`);
      if (hasTooManyTokens(body))
        return refusal(413, `The body has over ${LIMITS.httpBodyTokens} JSON tokens. Send less at a time.`);
      try {
        parsedBody = JSON.parse(body);
      } catch {
        return refusal(400, 'Parse error: the body is not JSON.', -32700);
      }
    }
    const id = request.headers.get('mcp-session-id');
    if (!id && !isInitializeRequest(parsedBody))
      return refusal(400, 'Send "initialize" first, and then its Mcp-Session-Id header with each request.');
    const session = id ? this.#sessions.get(id) : await this.#open(new URL(request.url).origin);
    if (session) return this.#forward(session, request, parsedBody, outgoing);
    return id
      ? refusal(404, 'There is no such session. Initialize a new one.', -32001)
      : refusal(503, `${LIMITS.httpSessions} sessions are in use. End some with DELETE /mcp.`);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#sessions.values()].map((session) => session.end()));
  }

  #idle(): HttpSession[] {
    return [...this.#sessions.values()].filter(({ openRequests }) => !openRequests).sort((a, b) => a.usedAt - b.usedAt);
  }

  async #open(origin: string): Promise<HttpSession | undefined> {
    // Many clients never end their sessions, so the one that has idled longest makes room.
    if (this.#sessions.size >= LIMITS.httpSessions) void this.#idle()[0]?.end();
    if (this.#sessions.size >= LIMITS.httpSessions) return undefined;
    const id = randomUUID();
    const { server, endSession } = createMcpServer(this.host.settings, async () => this.host, origin);
    const end = async () => {
      if (this.#sessions.delete(id)) await Promise.all([server.close(), endSession()]);
    };
    const transport = new Transport({ sessionIdGenerator: () => id, onsessionclosed: end });
    const session = { transport, end, openRequests: 0, usedAt: Date.now() };
    this.#sessions.set(id, session);
    await server.connect(transport);
    return session;
  }

  async #forward(
    session: HttpSession,
    request: Request,
    parsedBody: unknown,
    outgoing: ServerResponse,
  ): Promise<Response> {
    const { transport } = session;
    session.openRequests++;
    outgoing.on('close', () => {
      Object.assign(session, { openRequests: session.openRequests - 1, usedAt: Date.now() });
      if (outgoing.writableFinished) return;
      // Nobody waits for these any more, so their results are kept for the same call made again.
      for (const { id: requestId } of [parsedBody].flat().filter(isJSONRPCRequest)) {
        transport.onmessage?.({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId } });
        endCancelled(transport, requestId);
      }
    });
    const { method, url } = request;
    const headers = new Headers(request.headers);
    const wantsJson = method === 'POST' && !headers.get('accept')?.includes('text/event-stream');
    if (method === 'POST') headers.set('accept', 'application/json, text/event-stream');
    const response = await transport.handleRequest(new Request(url, { method, headers }), { parsedBody });
    for (const message of [parsedBody].flat()) {
      const requestId = CancelledNotificationSchema.safeParse(message).data?.params.requestId;
      if (requestId !== undefined) endCancelled(transport, requestId);
    }
    if (!transport.sessionId) await session.end();
    return wantsJson && response.status === 200 ? asJson(response, Array.isArray(parsedBody)) : response;
  }
}
