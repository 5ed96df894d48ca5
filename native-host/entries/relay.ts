import { setOwnCommand } from '../../shared/own-command.ts';
import { commandFor } from '../install/command-line.ts';
import { runRelay } from '../relay/run-relay.ts';

export { onWarm } from '../warm.ts';

setOwnCommand(commandFor(__dirname));

runRelay();
