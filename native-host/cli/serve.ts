import { serveStdio } from '../mcp/stdio.ts';
import { parseCommand } from './command.ts';
import { SERVER_FLAGS, serverSettings } from './settings.ts';

export async function serve(args: string[], usage: string): Promise<void> {
  const { values } = parseCommand(args, usage, SERVER_FLAGS);
  await serveStdio(serverSettings(values));
}
