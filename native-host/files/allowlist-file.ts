import { type AllowlistState, allowingNothing, parseAllowlist } from '../../shared/allowlist.ts';
import { failure, messageOf } from '../../shared/errors.ts';
import { configPath } from './config-folder.ts';
import { parseJsonc, readSettings } from './json-file.ts';

export function allowlistPath(): string {
  return configPath('allowlist.json');
}

let last: { text: string; state: AllowlistState } | undefined;

/** Reads the file each time, and gives the same object for as long as its text is the same. */
export function readAllowlist(): AllowlistState {
  const path = allowlistPath();
  try {
    const text = readSettings(path);
    if (text === undefined) return allowingNothing(failure('allowlist_missing', { path }));
    if (last?.text !== text) last = { text, state: parseAllowlist(parseJsonc(text) ?? {}) };
    return last.state;
  } catch (error) {
    return allowingNothing(failure('allowlist_broken', { path, problem: messageOf(error) }));
  }
}
