import { counted } from '../../../shared/text.ts';
import { defineCommand } from '../command.ts';
import { printTable } from '../table.ts';
import { printJson, remark } from '../terminal.ts';
import { TERMINAL_FLAGS, TerminalSession } from '../terminal-session.ts';

export default defineCommand({
  summary: 'List the allowed notebooks',
  words: '[words...]',
  examples: ['notebooks', 'notebooks biology --json'],
  flags: { account: TERMINAL_FLAGS.account, json: TERMINAL_FLAGS.json },
  run: (values, words) =>
    TerminalSession.run(values, async (terminal) => {
      const result = await terminal.callWhole('list_notebooks', { query: words.join(' ') || undefined });
      if (values.json) return printJson(result);
      printTable(
        result.notebooks,
        {
          TITLE: ({ title }) => title,
          SOURCES: ({ source_count }) => source_count,
          ACCOUNT: ({ account }) => account,
          ALLOWS: ({ allow }) => allow.join(',') || 'read',
        },
        'No notebook was found. The command "open" shows the page where you allow one.',
      );
      const closed = result.unavailable_total ?? result.unavailable?.length;
      if (closed) remark(`${counted(closed, 'allowed notebook')} cannot be opened. --json says why.`);
    }),
});
