import { invalid } from '../../shared/errors.ts';

export function numberFlag(name: string, text: string | undefined, fallback: number, most: number): number {
  if (!text?.trim()) return fallback;
  const value = Number(text);
  if (value >= 0 && value <= most) return value;
  throw invalid(`${name} must be a number from 0 to ${most}, not "${text}".`);
}

/** The first word is the default. */
export function wordFlag(name: string, text: string | undefined, words: string[]): string | undefined {
  const word = text?.trim().toLowerCase() || words[0];
  if (!words.includes(word ?? '')) throw invalid(`${name} must be ${words.join(' or ')}, not "${text}".`);
  return word;
}
