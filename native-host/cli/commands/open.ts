import { defineCommand } from '../command.ts';
import { print, printJson } from '../terminal.ts';
import { JSON_FLAG, TerminalSession } from '../terminal-session.ts';

export default defineCommand({
  summary: "Open the extension's notebooks page, where you allow notebooks",
  examples: ['open'],
  flags: JSON_FLAG,
  run: (values) =>
    TerminalSession.run({}, async (terminal) => {
      await terminal.watch((activity) => terminal.session.send('open_notebooks_page', {}, activity));
      if (values.json) printJson({ ok: true });
      else print('The notebooks page is open in the browser.');
    }),
});
