import { resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { invalid, personText } from '../../../shared/errors.ts';
import { oneLine } from '../../../shared/text.ts';
import { expandHome } from '../../files/project.ts';
import { realPath } from '../../files/roots.ts';
import { readScreenedText } from '../../files/source-file.ts';
import { defineCommand } from '../command.ts';
import { printLeftOut } from '../left-out.ts';
import { EXIT_CODES, print, printJson, printLine, SOME_FAILED } from '../terminal.ts';
import { SOURCE_FLAG, TERMINAL_FLAGS, TerminalSession } from '../terminal-session.ts';

async function questionsIn(file: string): Promise<string[]> {
  const text = await readScreenedText(realPath(resolve(expandHome(file))));
  // What cannot be seen must not make another question of the same words.
  return stripVTControlCharacters(text)
    .split(/[\n\u0085\u2028\u2029]/)
    .map((line) => oneLine(line.replace(/[\p{Cc}\u200b]/gu, (char) => (/\s/.test(char) ? ' ' : ''))))
    .filter(Boolean);
}

export default defineCommand({
  summary: 'Ask each question of each source, into a table',
  examples: ['batch questions.txt --dry-run', 'batch questions.txt -n Papers --out results'],
  words: '[file]',
  flags: {
    ...SOURCE_FLAG,
    each: { value: 'source|notebook', help: 'With notebook, ask each question once, of all sources together' },
    out: { value: 'DIR', short: 'o', help: "Where the batch's folder goes; by default the project" },
    'dry-run': { help: 'Only count the questions and show the quota' },
    ...TERMINAL_FLAGS,
  },
  async run(values, [file]) {
    if (!file) throw invalid('Give a text file with a question on each line.');
    const input = {
      questions: await questionsIn(file),
      each: values.each,
      destination_dir: values.out && resolve(expandHome(values.out)),
      dry_run: values['dry-run'],
    };
    await TerminalSession.run(values, async (terminal) => {
      await terminal.requireNotebook();
      const result = await terminal.call('query_batch', {
        ...input,
        source_ids: await terminal.sourceIds(values.source),
      });
      const { stopped, failed, quota = [], files = {} } = result;
      if (stopped) process.exitCode = EXIT_CODES[stopped.code];
      else if (failed.length && !result.dry_run) process.exitCode = SOME_FAILED;
      if (values.json) return printJson(result);
      printLine(result.summary);
      if (stopped) printLine(`Stopped: ${personText(stopped)}`);
      for (const cell of failed) printLine(`Failed: ${cell.item} (${personText(cell)})`);
      printLeftOut(result);
      for (const { window, percent_left } of quota) print(`Quota (${window.replace('_', ' ')}): ${percent_left}% left`);
      for (const path of Object.values<string>(files)) print(path);
    });
  },
});
