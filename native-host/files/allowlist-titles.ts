import { parseAllowlist } from '../../shared/allowlist.ts';
import { typedKey } from '../../shared/typed-by-hand.ts';
import { allowlistPath } from './allowlist-file.ts';
import { parseJsonc, readSettings } from './json-file.ts';

/** By id. They decide nothing, and only let a person recognise a notebook that cannot be opened. */
export function readTitles(): Record<string, string> {
  const json = parseJsonc(readSettings(allowlistPath()) ?? '') ?? {};
  const [, typed] = typedKey(json, 'notebooks');
  return Object.fromEntries(
    parseAllowlist(json).notebooks.flatMap(({ id }, index) => {
      const [, title] = typedKey(Array.isArray(typed) && typed[index], 'title');
      return typeof title === 'string' ? [[id, title]] : [];
    }),
  );
}
