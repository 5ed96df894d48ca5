import { isCancel } from '@clack/prompts';
import { INTERRUPTED } from './terminal.ts';

export function canPrompt(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

export async function answerTo<T>(prompt: Promise<T | symbol>): Promise<T> {
  const answer = await prompt;
  if (isCancel(answer)) process.exit(INTERRUPTED);
  return answer as T;
}
