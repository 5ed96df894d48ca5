import { entryFor, parseAllowlist, requireEditable } from '../../shared/allowlist.ts';
import type { AllowlistEdit } from '../../shared/messages.ts';
import { jsonText } from '../../shared/text.ts';
import { typedKey, Word } from '../../shared/typed-by-hand.ts';
import { allowlistPath, readAllowlist } from './allowlist-file.ts';
import { parseJsonc, readSettings, writePrivate } from './json-file.ts';
import { removeFromJsonc, setInJsonc } from './jsonc-edit.ts';

function edited(text: string, change: AllowlistEdit): string {
  const json = parseJsonc(text) ?? {};
  if (change.edit === 'name') {
    const [key, accounts] = typedKey(json, 'accounts');
    const [name] = typedKey(accounts, Word.parse(change.name));
    return accounts
      ? setInJsonc(text, [key, name], change.account)
      : setInJsonc(text, [key], { [name]: change.account });
  }
  const allowlist = parseAllowlist(json);
  const [key, typed] = typedKey(json, 'notebooks');
  const { id, account = '' } = change.edit === 'allow' ? change.entry : change;
  const governing = entryFor(allowlist, id, account);
  const isAffected = (entry: { id: string; account?: string }) =>
    entry.id === id &&
    (change.edit === 'remove' ? (entry.account ?? account) === account : entry.account === governing?.account);
  const places = allowlist.notebooks.flatMap((entry, index) => (isAffected(entry) ? [index] : []));
  if (change.edit === 'remove') return places.reduceRight((text, index) => removeFromJsonc(text, [key, index]), text);

  const { allow, confirm } = change.entry;
  const fresh = { id, title: change.title, account, allow, confirm };
  if (!Array.isArray(typed)) return setInJsonc(text, [key], [fresh]);
  if (!governing) return setInJsonc(text, [key, -1], fresh);
  const fields = Object.entries(governing.account ? { allow, confirm } : { account, allow, confirm });
  return places.reduce(
    (text, index) =>
      typeof typed[index] === 'string'
        ? setInJsonc(text, [key, index], { ...fresh, id: typed[index] })
        : fields.reduce(
            (text, [field, value]) => setInJsonc(text, [key, index, typedKey(typed[index], field)[0]], value),
            text,
          ),
    text,
  );
}

/** Changes only the entry concerned. A broken file is never overwritten, nor a whole one by a broken one. */
export function editAllowlist(change: AllowlistEdit): void {
  requireEditable(readAllowlist());
  const text = edited(readSettings(allowlistPath()) || jsonText({ notebooks: [] }), change);
  parseAllowlist(parseJsonc(text) ?? {});
  writePrivate(allowlistPath(), text);
}
