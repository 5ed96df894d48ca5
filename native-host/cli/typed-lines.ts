import { createInterface } from 'node:readline';
import { canPrompt } from './prompts.ts';
import { INTERRUPTED } from './terminal.ts';

/** The terminal is let go after each line, since a spinner needs it too. Ctrl-D gives nothing. */
function askLine(history: string[]): Promise<string | undefined> {
  const prompt = createInterface({ input: process.stdin, output: process.stderr, history });
  prompt.on('SIGINT', () => process.exit(INTERRUPTED));
  return new Promise((resolve) => {
    prompt.on('close', () => resolve(undefined));
    prompt.question('> ', (line) => {
      resolve(line);
      prompt.close();
    });
  });
}

/** What a person types at a prompt, or the lines of a pipe. */
export async function* typedLines(): AsyncGenerator<string> {
  if (!canPrompt()) return yield* createInterface({ input: process.stdin });
  const history: string[] = [];
  for (let line = await askLine(history); line !== undefined; line = await askLine(history)) yield line;
}
