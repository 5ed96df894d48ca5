import { serveStdio } from '../mcp/stdio.ts';
import { parseCommand } from './command.ts';
import { readSettings, SESSION_FLAGS } from './settings.ts';

const DEFAULT_WAIT_SECONDS = 45;

export async function serve(args: string[], usage: string): Promise<void> {
  const { values } = parseCommand(args, usage, SESSION_FLAGS);
  await serveStdio(readSettings(values, DEFAULT_WAIT_SECONDS));
}
