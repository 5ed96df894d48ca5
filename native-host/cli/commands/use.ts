import { invalid } from '../../../shared/errors.ts';
import { saveUsed, usedIn } from '../../files/used-notebooks.ts';
import { defineCommand } from '../command.ts';
import { canPrompt } from '../prompts.ts';
import { printJson, printLine } from '../terminal.ts';
import { TERMINAL_FLAGS, TerminalSession } from '../terminal-session.ts';

function forget(asJson = false): void {
  const used = usedIn(process.cwd());
  if (used) saveUsed(used.folder, undefined);
  if (asJson) printJson({ ok: true, forgotten: used });
  else printLine(used ? `${used.folder} no longer uses "${used.title}".` : 'This folder uses no notebook.');
}

export default defineCommand({
  summary: 'Remember a notebook for the commands that you type in this folder',
  words: '[notebook...]',
  examples: ['use', 'use "Cell biology"', 'use --forget'],
  flags: { forget: { help: 'Use none' }, account: TERMINAL_FLAGS.account, json: TERMINAL_FLAGS.json },
  async run(values, words) {
    if (values.forget && words.length) throw invalid('Give a notebook or --forget, not both.');
    if (values.forget) return forget(values.json);
    if (!words.length && !canPrompt()) throw invalid('Give a notebook: its title, link or id.');
    await TerminalSession.run(values, async (terminal) => {
      const { id, title } = await (words.length ? terminal.notebookNamed(words.join(' ')) : terminal.pickNotebook());
      const folder = process.cwd();
      saveUsed(folder, { id, title });
      if (values.json) printJson({ ok: true, notebook_id: id, title, folder });
      else printLine(`Commands that you type in ${folder} now use "${title}".`);
    });
  },
});
