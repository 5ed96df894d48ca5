import { errorBody, invalid } from '../../shared/errors.ts';
import { BUILD } from '../../shared/product.ts';
import { allCommands, LOADERS } from './command-list.ts';
import { withCorrectedCommand } from './corrected-command.ts';
import { parseAndRun } from './parse.ts';
import { print, reportFailure } from './terminal.ts';

async function runServer(args: string[]): Promise<void> {
  const { serve } = await import('./serve.ts');
  const wantsHelp = args.includes('--help') || args.includes('-h');
  await parseAndRun({ ...serve, subcommands: wantsHelp ? await allCommands() : {} }, args);
}

async function runNamed(name: string, args: string[]): Promise<void> {
  const load = LOADERS.get(name);
  if (!load)
    throw invalid(`There is no command "${name}". The commands are: ${[...LOADERS.keys()].join(', ')}. See --help.`);
  // A reader such as `head` may leave early.
  process.stdout.on('error', () => process.exit());
  const command = await load();
  const prepared = command.prepare?.(args) ?? args;
  await parseAndRun({ summary: '', flags: {}, subcommands: { [name]: command } }, [name, ...prepared]);
}

export async function runCommand(args: string[]): Promise<void> {
  const [name, ...rest] = args;
  try {
    if (name === 'help') await runCommand([...rest, '--help']);
    else if (name === '--version' || name === '-v') print(BUILD);
    else if (name === undefined || name.startsWith('-')) await runServer(args);
    else await runNamed(name, rest);
  } catch (error) {
    reportFailure(withCorrectedCommand(errorBody(error), args), args.includes('--json'));
  }
}
