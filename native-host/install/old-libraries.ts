import { readdirSync } from 'node:fs';
import { pathsOf, type System } from './system.ts';

export interface OldLibrary {
  path: string;
  /** The name that its --account had. */
  account?: string;
}

/** notebooklm-mcp keeps Google's cookies in folders beside these files. Only `accounts` is ever listed, and only `library.json` opened. */
export function findOldLibraries(system: System): OldLibrary[] {
  const { join, appData } = pathsOf(system);
  const folder = join(appData, 'notebooklm-mcp', system.platform === 'win32' ? 'Data' : '');
  const accounts = join(folder, 'accounts');
  const named = (system.exists(accounts) ? readdirSync(accounts) : []).map((account) => ({
    path: join(accounts, account, 'library.json'),
    account,
  }));
  return [{ path: join(folder, 'library.json') }, ...named].filter(({ path }) => system.exists(path));
}
