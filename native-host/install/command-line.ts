import { join } from 'node:path';

export function shellQuoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** As a person types it: in quotes only where a shell needs them. */
export function typedWord(word: string, platform = process.platform): string {
  if (platform === 'win32') return /^[\w\\:.-]+$/.test(word) ? word : `"${word}"`;
  return /^[\w/@+:.-]+$/.test(word) ? word : shellQuoted(word);
}

/** Not the launcher, which may be what is broken. A bare "node" outlives an upgrade of Node and suits every shell. */
export function commandFor(hostFolder: string): string {
  return `node ${typedWord(join(hostFolder, 'main.cjs'))}`;
}
