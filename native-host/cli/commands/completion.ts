import { invalid } from '../../../shared/errors.ts';
import { defineCommand } from '../command.ts';
import { allCommands } from '../command-list.ts';
import { completionScript, SHELLS } from '../completion-scripts.ts';
import { SERVER_FLAGS } from '../settings.ts';
import { print } from '../terminal.ts';

export default defineCommand({
  summary: 'Print the script that makes Tab complete commands and flags',
  words: '[shell]',
  choices: [...SHELLS.keys()],
  examples: ['completion bash > ~/.notebooklm-completion.bash', 'completion fish | source'],
  flags: {},
  async run(_values, [shell = '']) {
    const script = completionScript(shell, { summary: '', flags: SERVER_FLAGS, subcommands: await allCommands() });
    if (!script) throw invalid(`Name a shell: ${[...SHELLS.keys()].join(', ')}.`);
    print(script);
  },
});
