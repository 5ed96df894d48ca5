import { isCancel } from '@clack/prompts';

const INTERRUPTED = 130;

export function canPrompt(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

export async function answerTo<T>(prompt: Promise<T | symbol>): Promise<T> {
  const answer = await prompt;
  if (isCancel(answer)) process.exit(INTERRUPTED);
  return answer as T;
}
