import { serveStdio } from '../mcp/stdio.ts';
import { defineCommand } from './command.ts';
import { numberFlag, wordFlag } from './flag-values.ts';
import { SERVER_FLAGS, serverSettings } from './settings.ts';

export const serve = defineCommand({
  summary: 'With no command it is an MCP server. Each command has its own --help.',
  examples: [
    'setup',
    'use "Cell biology"',
    'add papers/ https://en.wikipedia.org/wiki/Ribosome',
    'chat',
    'make podcast -o .',
  ],
  flags: SERVER_FLAGS,
  async run(values) {
    const { env } = process;
    const transport = wordFlag('--transport', values.transport ?? env.NOTEBOOKLM_TRANSPORT, ['stdio', 'http']);
    if (transport === 'stdio') return serveStdio(serverSettings(values));
    const { serveHttp } = await import('../mcp/http.ts');
    await serveHttp(serverSettings(values, true), {
      address: (values.host ?? env.NOTEBOOKLM_HOST)?.trim() || '127.0.0.1',
      port: numberFlag('--port', values.port ?? env.NOTEBOOKLM_PORT, 3000, 65_535),
      noAuth: values['no-auth'] === true,
    });
  },
});
