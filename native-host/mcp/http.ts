import { once } from 'node:events';
import { createReadStream, statSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename } from 'node:path';
import { Readable } from 'node:stream';
import { getRequestListener } from '@hono/node-server';
import mime from 'mime';
import { invalid } from '../../shared/errors.ts';
import { systemCode } from '../files/json-file.ts';
import { Host } from '../server/session/host.ts';
import type { Settings } from '../server/session/settings.ts';
import { httpToken, isLoopback, refusal, refuseForeign, refuseStranger } from './http-guard.ts';
import { HttpSessions } from './http-sessions.ts';

function fileResponse(path: string): Response {
  const headers = {
    'content-type': mime.getType(path) ?? 'application/octet-stream',
    'content-length': `${statSync(path).size}`,
    'content-disposition': `attachment; filename*=UTF-8''${encodeURIComponent(basename(path))}`,
    'x-content-type-options': 'nosniff',
  };
  return new Response(Readable.toWeb(createReadStream(path)) as ReadableStream, { headers });
}

export async function serveHttp(
  settings: Settings,
  { address, port, noAuth }: { address: string; port: number; noAuth: boolean },
): Promise<void> {
  if (noAuth && !isLoopback(address))
    throw invalid(`--no-auth is for loopback only, and ${address} is not. Leave it out and use the token.`);
  const { token, from } = noAuth ? {} : httpToken();
  const host = new Host(settings);
  const sessions = new HttpSessions(host);

  function route(request: Request, outgoing: ServerResponse): Response | Promise<Response> {
    const { pathname } = new URL(request.url);
    const isGet = request.method === 'GET' || request.method === 'HEAD';
    if (pathname === '/healthz' && isGet) return Response.json({ status: 'ok', protocol: 'mcp-streamable-http' });
    const refused = refuseStranger(request, token);
    if (refused) return refused;
    if (pathname === '/mcp')
      return ['POST', 'GET', 'DELETE'].includes(request.method)
        ? sessions.handle(request, outgoing)
        : refusal(405, 'Use POST, GET or DELETE.', -32000, { allow: 'POST, GET, DELETE' });
    const file = isGet && host.shelf.get(pathname);
    return file
      ? fileResponse(file)
      : refusal(404, 'Nothing is here. MCP is at /mcp, and the url of a download lasts 15 minutes.');
  }

  const server = createServer(
    getRequestListener(
      (request, { outgoing }) => refuseForeign(request, token) ?? route(request, outgoing as ServerResponse),
    ),
  );
  await once(server.listen(port, address), 'listening').catch((error) => {
    throw invalid(`Cannot listen on ${address}:${port} (${systemCode(error)}). Choose another --host or --port.`);
  });
  const url = `http://${address.includes(':') ? `[${address}]` : address}:${(server.address() as AddressInfo).port}/mcp`;
  console.error(`Listening on ${url}. ${from ? `The bearer token is in ${from}.` : 'Every local user can call it.'}`);
  const stop = () => sessions.close().finally(() => process.exit(0));
  process.on('SIGTERM', stop).on('SIGINT', stop);
}
