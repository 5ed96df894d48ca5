import { errorBody, invalid } from '../../shared/errors.ts';
import { BUILD, PRODUCT } from '../../shared/product.ts';
import { columns, HelpWanted } from './command.ts';
import { print, reportFailure } from './terminal.ts';

interface Command {
  words?: string;
  help: string;
  load(): Promise<(args: string[], usage: string) => Promise<void>>;
}

const COMMANDS: Record<string, Command> = {
  setup: {
    help: 'Install the host and the extension, or upgrade them',
    load: async () => (await import('./setup.ts')).setup,
  },
  doctor: {
    help: 'Check each link, and say how to mend a broken one',
    load: async () => (await import('./doctor.ts')).doctor,
  },
  ask: {
    words: 'QUESTION',
    help: 'Print an answer with its sources',
    load: async () => (await import('./ask.ts')).ask,
  },
  call: {
    words: 'TOOL',
    help: 'Call any tool, and print its result as JSON',
    load: async () => (await import('./call.ts')).call,
  },
  sync: { words: 'PATH', help: 'Make a notebook mirror a folder', load: async () => (await import('./sync.ts')).sync },
  import: {
    words: '[FILE]',
    help: 'Bring in the library of notebooklm-mcp',
    load: async () => (await import('./import.ts')).importCommand,
  },
  uninstall: { help: 'Remove what setup wrote', load: async () => (await import('./uninstall.ts')).uninstall },
};

function overview(): string {
  const rows = Object.entries(COMMANDS).map(([name, { words, help }]): [string, string] => [
    `${name} ${words ?? ''}`,
    help,
  ]);
  return `Usage: ${PRODUCT} [command] [flags]\n\nWith no command it is an MCP server. Each command has its own --help.\n\nCommands:\n${columns(rows)}`;
}

export async function runCommand(args: string[]): Promise<void> {
  const [name, ...rest] = args;
  try {
    if (name === 'help') return await runCommand([...rest, '--help']);
    if (name === '--version' || name === '-v') return print(BUILD);
    if (name === undefined || name.startsWith('-')) return await (await import('./serve.ts')).serve(args, overview());
    const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
    if (!command)
      throw invalid(
        `There is no command "${name}". The commands are: ${Object.keys(COMMANDS).join(', ')}. See --help.`,
      );
    // A reader such as `head` may leave early.
    process.stdout.on('error', () => process.exit());
    await (await command.load())(
      rest,
      `Usage: ${[PRODUCT, name, command.words, '[flags]'].filter(Boolean).join(' ')}\n\n${command.help}.`,
    );
  } catch (error) {
    if (error instanceof HelpWanted) print(error.text);
    else reportFailure(errorBody(error), args.includes('--json'));
  }
}
