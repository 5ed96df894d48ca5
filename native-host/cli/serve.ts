import { serveStdio } from '../mcp/stdio.ts';
import { numberFlag, parseCommand, wordFlag } from './command.ts';
import { SERVER_FLAGS, serverSettings } from './settings.ts';

export async function serve(args: string[], usage: string): Promise<void> {
  const { values } = parseCommand(args, usage, SERVER_FLAGS);
  const { env } = process;
  if (wordFlag('--transport', values.transport ?? env.NOTEBOOKLM_TRANSPORT, ['stdio', 'http']) === 'stdio')
    return serveStdio(serverSettings(values));
  const { serveHttp } = await import('../mcp/http.ts');
  await serveHttp(serverSettings(values, true), {
    address: (values.host ?? env.NOTEBOOKLM_HOST)?.trim() || '127.0.0.1',
    port: numberFlag('--port', values.port ?? env.NOTEBOOKLM_PORT, 3000, 65_535),
    noAuth: values['no-auth'] === true,
  });
}
