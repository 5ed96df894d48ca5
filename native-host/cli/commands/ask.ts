import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { BridgeError, hasCode, invalid } from '../../../shared/errors.ts';
import { expandHome } from '../../files/project.ts';
import { withCitations } from '../../server/chat/citations.ts';
import { defineCommand } from '../command.ts';
import { printLeftOut } from '../left-out.ts';
import { print, printJson } from '../terminal.ts';
import { SOURCE_FLAG, TERMINAL_FLAGS, TerminalSession } from '../terminal-session.ts';

export default defineCommand({
  summary: 'Print an answer with its sources',
  examples: ['ask What are the main findings', 'ask -n Biology -s "Chapter 1.pdf" "What is a ribosome?"'],
  words: '[question...]',
  flags: {
    ...TERMINAL_FLAGS,
    ...SOURCE_FLAG,
    path: { value: 'PATH', multiple: true, help: 'Use only this synced file or folder; can be repeated' },
  },
  async run(values, words) {
    if (!words.length) throw invalid('Give a question, or "-" to read it from stdin.');
    const question = words.join() === '-' ? await text(process.stdin) : words.join(' ');
    const paths = values.path?.map((path) => resolve(expandHome(path)));
    await TerminalSession.run(values, async (terminal) => {
      await terminal.requireNotebook();
      const result = await terminal
        .call('query_notebook', { question, source_ids: await terminal.sourceIds(values.source), paths })
        .catch((error) => {
          if (!hasCode(error, 'UNGROUNDED_RESPONSE') || !error.details.answer || values.json) throw error;
          print(String(error.details.answer));
          throw new BridgeError('UNGROUNDED_RESPONSE', 'That answer cites no source, so the notebook may not back it.');
        });
      if (values.json) return printJson(result);
      print(withCitations(result, 'footnotes'));
      printLeftOut(result);
    });
  },
});
