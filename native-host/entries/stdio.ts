import { errorBody } from '../../shared/errors.ts';
import { parseCommand } from '../cli/command.ts';
import { SERVER_FLAGS, serverSettings } from '../cli/settings.ts';
import { reportFailure } from '../cli/terminal.ts';
import { serveStdio } from '../mcp/stdio.ts';

export { onWarm } from '../warm.ts';

try {
  void serveStdio(serverSettings(parseCommand(process.argv.slice(2), '', SERVER_FLAGS).values));
} catch (error) {
  reportFailure(errorBody(error), false);
}
