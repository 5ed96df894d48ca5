const encoder = new TextEncoder();

/** Stored records depend on this exact form. */
export async function digest(value: unknown): Promise<string> {
  const bytes = new Uint8Array(await crypto.subtle.digest('SHA-256', encoder.encode(JSON.stringify(value))));
  return btoa(String.fromCharCode(...bytes));
}

/** Google reflows the text that it stores, so spacing does not count. */
export function digestOfWords(text: string): Promise<string> {
  return digest(text.replace(/[\s\p{Cc}\p{Cf}]+/gu, '').normalize());
}

/** Equal for identical writes. */
export function fingerprintOf(kind: { name: string }, identity: unknown): Promise<string> {
  return digest([kind.name, identity]);
}
