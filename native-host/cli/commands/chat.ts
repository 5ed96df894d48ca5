import type { Result } from '../../../shared/contracts/index.ts';
import { errorBody, invalid } from '../../../shared/errors.ts';
import { defineCommand } from '../command.ts';
import { printLeftOut } from '../left-out.ts';
import { canPrompt } from '../prompts.ts';
import { print, printJson, remark, reportFailure } from '../terminal.ts';
import { SOURCE_FLAG, TERMINAL_FLAGS, TerminalSession } from '../terminal-session.ts';
import { typedLines } from '../typed-lines.ts';

const HINT = '/new starts afresh, and /exit or Ctrl-D ends.';
/** The first line of an answer warns a model. */
const MARKER_LINE = /^\[AI-GENERATED.*\n+/;

function show(result: Result<'ask_question'>): void {
  print(result.answer.replace(MARKER_LINE, ''));
  printLeftOut(result);
  if (!result.grounded) remark('That answer cites no source, so the notebook may not back it.');
  if (result.warning) remark(result.warning);
  print('');
}

export default defineCommand({
  summary: 'Talk with a notebook at a prompt',
  examples: ['chat', 'chat -n Biology -s "Chapter 1.pdf"'],
  flags: { ...SOURCE_FLAG, ...TERMINAL_FLAGS },
  run: (values) =>
    TerminalSession.run(values, async (terminal) => {
      await terminal.requireNotebook();
      await terminal.watch((activity) => terminal.session.checkLock(undefined, activity));
      const source_ids = await terminal.sourceIds(values.source);
      let session_id: string | undefined;

      async function ask(question: string): Promise<void> {
        if (/^\/\w+$/.test(question)) throw invalid(`There is no ${question}. ${HINT}`);
        const result = await terminal.call('ask_question', {
          question,
          source_ids,
          session_id,
          source_format: 'footnotes',
        });
        session_id = result.session_id;
        if (values.json) printJson(result);
        else show(result);
      }

      if (canPrompt()) remark(`Ask a question. ${HINT}`);
      for await (const typed of typedLines()) {
        const line = typed.trim();
        if (line === '/exit') break;
        if (line === '/new') session_id = undefined;
        else if (line)
          await ask(line).catch((error) => {
            if (!canPrompt()) throw error;
            reportFailure(errorBody(error), values.json === true);
            // A person has seen it and goes on.
            process.exitCode = 0;
          });
      }
    }),
});
