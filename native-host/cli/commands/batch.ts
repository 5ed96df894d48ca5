import { resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { invalid, personText } from '../../../shared/errors.ts';
import { oneLine } from '../../../shared/text.ts';
import { expandHome } from '../../files/project.ts';
import { realPath } from '../../files/roots.ts';
import { readScreenedText } from '../../files/source-file.ts';
import { defineCommand } from '../command.ts';
import { EXIT_CODES, inertLine, print, printJson } from '../terminal.ts';
import { TERMINAL_FLAGS, TerminalSession } from '../terminal-session.ts';

const SOME_CELLS_FAILED = 13;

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
  words: '[file]',
  flags: {
    source: { value: 'ID', multiple: true, help: 'Ask only this source; can be repeated' },
    each: { value: 'source|notebook', help: 'With notebook, ask each question once, of all sources together' },
    out: { value: 'DIR', help: "Where the batch's folder goes; by default the project" },
    'dry-run': { help: 'Only count the questions and show the quota' },
    ...TERMINAL_FLAGS,
  },
  async run(values, [file]) {
    if (!file) throw invalid('Give a text file with a question on each line.');
    const input = {
      questions: await questionsIn(file),
      each: values.each,
      source_ids: values.source,
      destination_dir: values.out && resolve(expandHome(values.out)),
      dry_run: values['dry-run'],
    };
    await TerminalSession.run(values, async (terminal) => {
      await terminal.requireNotebook();
      const result = await terminal.call('query_batch', input);
      const { stopped, failed, quota = [], files = {}, left_out = [] } = result;
      if (stopped) process.exitCode = EXIT_CODES[stopped.code];
      else if (failed.length && !result.dry_run) process.exitCode = SOME_CELLS_FAILED;
      if (values.json) return printJson(result);
      print(result.summary);
      if (stopped) print(`Stopped: ${personText(stopped)}`);
      for (const cell of failed) print(inertLine(`Failed: ${cell.item} (${personText(cell)})`));
      for (const { title, status } of left_out) print(inertLine(`Left out: ${title} (${status})`));
      for (const { window, percent_left } of quota) print(`Quota (${window.replace('_', ' ')}): ${percent_left}% left`);
      for (const path of Object.values<string>(files)) print(path);
    });
  },
});
