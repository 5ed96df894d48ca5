import { type AllowlistState, parseAllowlist } from '../../shared/allowlist.ts';
import { messageOf } from '../../shared/errors.ts';
import { configPath } from './config-folder.ts';
import { parseJsonc, readSettings } from './json-file.ts';

export function allowlistPath(): string {
  return configPath('allowlist.json');
}

let last: { text: string; state: AllowlistState } | undefined;

/** Reads the file each time, and gives the same object for as long as its text is the same. */
export function readAllowlist(): AllowlistState {
  const nothing = { accounts: {}, notebooks: [] };
  try {
    const text = readSettings(allowlistPath());
    if (text === undefined) {
      const fault = `No notebook is allowed yet: ${allowlistPath()} does not exist. Ask the user to tick one on the extension's notebooks page, or to write that file.`;
      return { ...nothing, fault, missing: true };
    }
    if (last?.text !== text) last = { text, state: parseAllowlist(parseJsonc(text) ?? {}) };
    return last.state;
  } catch (error) {
    return {
      ...nothing,
      fault: `${allowlistPath()} cannot be used (${messageOf(error)}). Nothing is allowed until the user mends it.`,
    };
  }
}
