import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { systemCode } from './json-file.ts';

const MARKER = '.notebooklm-output';
const EXPLANATION = 'An export or a batch wrote this folder. A sync leaves it out, unless it is the folder named.\n';

/** Makes the folder if it is missing. A sync skips all of it, so it must be one made for our output alone. */
export function markAsOwnOutput(folder: string): void {
  mkdirSync(folder, { recursive: true });
  try {
    writeFileSync(join(folder, MARKER), EXPLANATION, { flag: 'wx' });
  } catch (error) {
    if (systemCode(error) !== 'EEXIST') throw error;
  }
}

export function holdsOwnOutput(folder: string): boolean {
  return existsSync(join(folder, MARKER));
}
