import { errorBody } from '../../shared/errors.ts';
import { setOwnCommand } from '../../shared/own-command.ts';
import { defineCommand } from '../cli/command.ts';
import { SERVER_FLAGS, serverSettings } from '../cli/settings.ts';
import { reportFailure } from '../cli/terminal.ts';
import { commandFor } from '../install/command-line.ts';
import { serveStdio } from '../mcp/stdio.ts';

export { onWarm } from '../warm.ts';

setOwnCommand(commandFor(__dirname));

async function start(args: string[]): Promise<void> {
  // Most clients give no flags, and their start need not load the parser.
  if (!args.length) return serveStdio(serverSettings({}));
  const { parseAndRun } = await import('../cli/parse.ts');
  const server = defineCommand({
    summary: '',
    flags: SERVER_FLAGS,
    run: (values) => serveStdio(serverSettings(values)),
  });
  await parseAndRun(server, args);
}

start(process.argv.slice(2)).catch((error) => reportFailure(errorBody(error), false));
