import { Command, CommanderError, Option } from 'commander';
import { invalid } from '../../shared/errors.ts';
import { PRODUCT } from '../../shared/product.ts';
import type { CommandSpec, Flag, Flags, Values } from './command.ts';

function optionFor(name: string, { help, value, short, multiple, whenBare }: Flag): Option {
  const names = short ? `-${short}, --${name}` : `--${name}`;
  if (!value) return new Option(names, help);
  if (whenBare) return new Option(`${names} [${value}]`, help).preset(whenBare);
  const option = new Option(`${names} <${value}>`, help);
  return multiple ? option.argParser((next, earlier: string[] = []) => [...earlier, next]) : option;
}

/** The flags that were given, under the names that they have on the command line. */
function givenValues(command: Command): Values<Flags> {
  const values: Values<Flags> = {};
  for (const option of command.options) {
    const key = option.attributeName();
    if (command.getOptionValueSource(key) !== 'cli') continue;
    // Commander holds --no-auth as `auth: false`.
    values[option.name()] = option.negate ? true : command.getOptionValue(key);
  }
  return values;
}

/** Commander would take the next flag for a forgotten value, and `--title --dry-run` would then write. */
function refuseFlagsAsValues({ options }: Command, args: string[]): void {
  for (const [index, arg] of args.entries()) {
    if (arg === '--') return;
    const needsValue = options.find(({ long, short, required }) => required && [long, short].includes(arg));
    if (needsValue && /^-./s.test(args[index + 1] ?? ''))
      throw invalid(`${arg} needs a value. Write one that starts with a dash as ${needsValue.long}=VALUE.`);
  }
}

function commandFor(name: string, spec: CommandSpec, args: string[]): Command {
  const { summary, words, examples, flags, subcommands = {}, run } = spec;
  const command = new Command(name)
    .description(summary)
    .helpOption('-h, --help', 'Show this help')
    .helpCommand(false)
    .enablePositionalOptions()
    .showSuggestionAfterError(false)
    // The caller reports a failure, as text or as JSON.
    .configureOutput({ outputError() {} })
    .exitOverride((error) => {
      if (error.exitCode === 0) throw error;
      const known = Object.keys(flags).map((flag) => `--${flag}`);
      throw invalid(`${error.message.replace(/\.$/, '')}. The flags are: ${[...known, '--help'].join(', ')}.`);
    });
  if (examples)
    command.addHelpText('after', ['\nExamples:', ...examples.map((line) => `  ${PRODUCT} ${line}`)].join('\n'));
  if (words) command.arguments(words);
  for (const [flag, about] of Object.entries(flags)) command.addOption(optionFor(flag, about));
  for (const [word, inner] of Object.entries(subcommands)) command.addCommand(commandFor(word, inner, args));
  if (run)
    command.action(() => {
      refuseFlagsAsValues(command, args);
      return run(givenValues(command), command.args);
    });
  return command;
}

/** Runs what the arguments name, or prints its help. Arguments that do not fit are an INVALID_ARGUMENT. */
export async function parseAndRun(program: CommandSpec, args: string[]): Promise<void> {
  try {
    await commandFor(PRODUCT, program, args).parseAsync(args, { from: 'user' });
  } catch (error) {
    const hasShownHelp = error instanceof CommanderError && error.exitCode === 0;
    if (!hasShownHelp) throw error;
  }
}
