import { hasCode } from '../../shared/errors.ts';

const NAMED = 10;
const UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/;

/** What one call could not understand in Google's replies. An item that is read again counts once. */
export class Unread {
  readonly #names = new Map<string, Set<string>>();
  /** How often something was noted. */
  times = 0;

  note(what: string, name: string): void {
    this.times++;
    this.#names.set(what, (this.#names.get(what) ?? new Set()).add(name));
  }

  add(other: Unread): void {
    for (const [what, names] of other.#names) for (const name of names) this.note(what, name);
  }

  /** As a result shows it. */
  get report() {
    if (!this.#names.size) return undefined;
    return [...this.#names].map(([what, names]) => ({ what, count: names.size, items: [...names].slice(0, NAMED) }));
  }
}

/**
 * Decodes item by item, so that a strange one does not lose the rest. It is named by its id, or else by its place.
 * Without `unread` it fails the whole, which is what a write needs.
 */
export function understood<Item, T>(
  what: string,
  items: Item[],
  decode: (item: Item, index: number) => T,
  unread: Unread | undefined,
): T[] {
  return items.flatMap((item, index) => {
    try {
      return [decode(item, index)];
    } catch (error) {
      if (!unread || !hasCode(error, 'UPSTREAM_SCHEMA_DRIFT')) throw error;
      const opening = JSON.stringify(Array.isArray(item) ? item[0] : undefined) ?? '';
      unread.note(what, UUID.exec(opening)?.[0] ?? `number ${index + 1}`);
      return [];
    }
  });
}
