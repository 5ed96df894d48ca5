import { oneLine } from './text.ts';

/** One line that Markdown shows as typed. Obsidian also gives a meaning to `#`, `$`, `%`, `=` and `^`. */
export function markdownLine(text: string): string {
  return oneLine(text.replace(/\p{Cc}/gu, ' ')).replace(/[\\`*_[\]<>#|~$&%=^]/g, '\\$&');
}
