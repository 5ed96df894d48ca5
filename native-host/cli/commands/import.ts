import { existsSync } from 'node:fs';
import { BridgeError } from '../../../shared/errors.ts';
import { findOldLibraries, type OldLibrary } from '../../install/old-libraries.ts';
import { thisSystem } from '../../install/system.ts';
import { defineCommand } from '../command.ts';
import { importLibraries } from '../import-libraries.ts';
import { JSON_FLAG } from '../terminal-session.ts';

function librariesAt(path: string | undefined, account: string | undefined): OldLibrary[] {
  if (path) return existsSync(path) ? [{ path, account }] : [];
  return findOldLibraries(thisSystem()).filter((library) => !account || library.account === account);
}

export default defineCommand({
  summary: 'Bring in the library of notebooklm-mcp',
  words: '[file]',
  examples: ['import', 'import ~/library.json --account work'],
  flags: {
    account: { value: 'NAME_OR_EMAIL', help: 'The account of FILE, or the only named account to import' },
    ...JSON_FLAG,
  },
  async run(values, [path]) {
    const libraries = librariesAt(path, values.account);
    if (!libraries.length)
      throw new BridgeError(
        'NOT_FOUND',
        `No library of notebooklm-mcp was found ${path ? `at ${path}` : 'in its usual place'}. Give the path of its library.json.`,
      );
    await importLibraries(libraries, values.json);
  },
});
