import { runCommand } from '../cli/run.ts';

export { onWarm } from '../warm.ts';

void runCommand(process.argv.slice(2));
