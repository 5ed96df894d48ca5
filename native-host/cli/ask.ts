import { text } from 'node:stream/consumers';
import { hasCode, invalid } from '../../shared/errors.ts';
import { withCitations } from '../server/chat/citations.ts';
import { parseCommand } from './command.ts';
import { print, printJson } from './terminal.ts';
import { TERMINAL_FLAGS, TerminalSession } from './terminal-session.ts';

const FLAGS = {
  ...TERMINAL_FLAGS,
  source: { value: 'ID', multiple: true, help: 'Use only this source; can be repeated' },
} as const;

export async function ask(args: string[], usage: string): Promise<void> {
  const { values, words } = parseCommand(args, usage, FLAGS, Number.POSITIVE_INFINITY);
  if (!words.length) throw invalid('Give a question, or "-" to read it from stdin.');
  const question = words.join() === '-' ? await text(process.stdin) : words.join(' ');
  await TerminalSession.run(values, async (terminal) => {
    await terminal.requireNotebook();
    const result = await terminal.call('query_notebook', { question, source_ids: values.source }).catch((error) => {
      if (!hasCode(error, 'UNGROUNDED_RESPONSE') || !error.details.answer || values.json) throw error;
      print(String(error.details.answer));
      throw Object.assign(error, { message: 'That answer cites no source, so the notebook may not back it.' });
    });
    if (values.json) return printJson(result);
    print(withCitations(result, 'footnotes'));
    for (const { title, status } of result.left_out ?? []) print(`Left out: ${title} (${status})`);
  });
}
