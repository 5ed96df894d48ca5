import { type Entry, Grant, parseAllowlist, requireEditable } from '../../shared/allowlist.ts';
import type { AllowlistEdit } from '../../shared/messages.ts';
import { jsonText } from '../../shared/text.ts';
import { typedKey, Word } from '../../shared/typed-by-hand.ts';
import { workingGrants } from '../../shared/working-grants.ts';
import { allowlistPath, readAllowlist } from './allowlist-file.ts';
import { readTitles } from './allowlist-titles.ts';
import { parseJsonc, readSettings, writePrivate } from './json-file.ts';
import { removeFromJsonc, setInJsonc } from './jsonc-edit.ts';

function withName(text: string, name: string, account: string): string {
  const [key, accounts] = typedKey(parseJsonc(text) ?? {}, 'accounts');
  const [typedName] = typedKey(accounts, Word.parse(name));
  return accounts ? setInJsonc(text, [key, typedName], account) : setInJsonc(text, [key], { [typedName]: account });
}

/** Where a notebook's entries stand, last first so that a removal moves none of the rest. */
function placesOf(text: string, id: string, account: string | undefined) {
  const json = parseJsonc(text) ?? {};
  const [key, typed] = typedKey(json, 'notebooks');
  return parseAllowlist(json)
    .notebooks.map((entry, index) => ({ entry, path: [key, index], typed: Array.isArray(typed) && typed[index] }))
    .filter(({ entry }) => entry.id === id && entry.account === account)
    .reverse();
}
type Place = ReturnType<typeof placesOf>[number];

function withGrants(text: string, { path, typed, entry }: Place, allow: Grant[]): string {
  const [key, words] = typedKey(typed, 'allow');
  if (!Array.isArray(words)) return allow.length ? setInJsonc(text, [...path, key], allow) : text;
  let changed = text;
  for (const [index, word] of [...words.entries()].reverse())
    if (!allow.includes(Grant.parse(Word.parse(word)))) changed = removeFromJsonc(changed, [...path, key, index]);
  for (const grant of allow) if (!entry.allow.includes(grant)) changed = setInJsonc(changed, [...path, key, -1], grant);
  return changed;
}

/** Rewrites only the values that differ. */
function withTerms(text: string, place: Place, { account, allow, confirm }: Entry, title?: string): string {
  const { path, typed, entry } = place;
  if (typeof typed === 'string') return setInJsonc(text, path, { id: typed, title, account, allow, confirm });
  const pathOf = (field: string) => [...path, typedKey(typed, field)[0]];
  let changed = withGrants(text, place, allow);
  if (account !== entry.account) changed = setInJsonc(changed, pathOf('account'), account);
  if (confirm !== entry.confirm) changed = setInJsonc(changed, pathOf('confirm'), confirm);
  return changed;
}

/** `others` are the accounts that rely on an entry without an account. If none does, that entry is the one to change. */
function allowed(text: string, entry: Entry, title: string | undefined, others: string[]): string {
  const { id, account, allow, confirm } = entry;
  const own = placesOf(text, id, account);
  const places = own.length || others.length ? own : placesOf(text, id, undefined);
  if (places.length) return places.reduce((text, place) => withTerms(text, place, entry, title), text);
  const [key, typed] = typedKey(parseJsonc(text) ?? {}, 'notebooks');
  const fresh = { id, title, account, allow, confirm };
  return Array.isArray(typed) ? setInJsonc(text, [key, -1], fresh) : setInJsonc(text, [key], [fresh]);
}

function without(text: string, id: string, account: string | undefined): string {
  return placesOf(text, id, account).reduce((text, { path }) => removeFromJsonc(text, path), text);
}

/** An entry without an account would go on allowing this one, so it passes to the others by name. */
function removed(text: string, id: string, account: string | undefined, others: string[]): string {
  let changed = without(text, id, account);
  const [shared] = placesOf(changed, id, undefined);
  if (!shared) return changed;
  // A name must not wake the grants that were idle without one.
  for (const other of others)
    changed = allowed(
      changed,
      { ...shared.entry, account: other, allow: workingGrants(shared.entry) },
      readTitles()[id],
      [],
    );
  return without(changed, id, undefined);
}

let lastRemoval: { id: string; account?: string; before: string; after: string } | undefined;

function edited(text: string, change: AllowlistEdit): string {
  if (change.edit === 'name') return withName(text, change.name, change.account);
  const { id, account } = change.edit === 'remove' ? change : change.entry;
  const others = (change.others ?? []).filter((other) => !placesOf(text, id, other).length);
  if (change.edit === 'remove') {
    lastRemoval = { id, account, before: text, after: removed(text, id, account, others) };
    return lastRemoval.after;
  }
  if (
    change.edit === 'restore' &&
    lastRemoval?.after === text &&
    lastRemoval.id === id &&
    lastRemoval.account === account
  )
    return lastRemoval.before;
  return allowed(text, change.entry, change.title, others);
}

/** Changes only the entry concerned. A broken file is never overwritten, nor a whole one by a broken one. */
export function editAllowlist(change: AllowlistEdit): void {
  requireEditable(readAllowlist());
  const text = edited(readSettings(allowlistPath()) || jsonText({ notebooks: [] }), change);
  parseAllowlist(parseJsonc(text) ?? {});
  writePrivate(allowlistPath(), text);
}
