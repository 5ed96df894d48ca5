import { setOwnCommand } from '../../shared/own-command.ts';
import { runCommand } from '../cli/run.ts';
import { commandFor } from '../install/command-line.ts';

export { onWarm } from '../warm.ts';

setOwnCommand(commandFor(__dirname));

void runCommand(process.argv.slice(2));
