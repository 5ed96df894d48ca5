import { type Readable, Transform } from 'node:stream';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { once, sleep } from '../../shared/async.ts';
import { LIMITS } from '../../shared/limits.ts';
import { PRODUCT } from '../../shared/product.ts';
import type { Settings } from '../server/session/settings.ts';
import { createMcpServer } from './server.ts';

/** Lets a quick call finish when a script closes stdin right after sending it. */
const LAST_CALLS_MS = 1000;

/** PowerShell and .NET clients write one before their first message. */
function withoutBom(input: Readable): Readable {
  const decoder = new TextDecoder();
  return input.pipe(
    new Transform({ transform: (chunk, _, done) => done(null, decoder.decode(chunk, { stream: true })) }),
  );
}

export async function serveStdio(settings: Settings): Promise<void> {
  const host = () => import('../server/session/host.ts').then(({ Host }) => new Host(settings));
  const { server, idle, endSession } = createMcpServer(settings, host);
  const stop = once(async () => {
    await Promise.race([sleep(0).then(idle), sleep(LAST_CALLS_MS)]);
    await endSession();
    setImmediate(() => process.stdout.write('', () => process.exit(0)));
    setTimeout(() => process.exit(0), 300);
  });
  server.onerror = (error) =>
    console.error(
      `${PRODUCT}: a message was refused (${error.name}). Each line must be one JSON-RPC message of at most ${LIMITS.frameBytes / 2 ** 20} MiB.`,
    );
  if (process.stdin.isTTY)
    console.error(`${PRODUCT} is waiting for an MCP client on stdin. For the commands, see --help.`);
  server.onclose = stop;
  const input = withoutBom(process.stdin).on('end', stop);
  process.stdout.on('error', stop);
  process.on('SIGTERM', stop).on('SIGINT', stop);
  await server.connect(new StdioServerTransport(input, process.stdout, { maxBufferSize: LIMITS.frameBytes }));
}
