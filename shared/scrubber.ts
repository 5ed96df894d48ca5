import { LRUCache } from 'lru-cache';
export const REDACTION = '[REDACTED]';
const REMEMBERED_SECRETS = 64;
const SHORTEST_SECRET = 8;

const COOKIE_NAME = '(?:(?:H|S|L|O|API|SAPI)?SID|SIDCC|NID|__(?:Secure|Host)-[\\w-]{1,40})';
const CREDENTIAL = new RegExp(
  `(ya29\\.)[\\w.~+/-]{10,}|(\\b[Bb]earer )[\\w.~+/=-]{20,}|((?<![A-Za-z0-9])${COOKIE_NAME}(?:=|%3D))[\\w.~+/=:%-]{10,}`,
  'g',
);
/** What documentation and code put where a credential would go: `process.env.SID`, `YOUR_ACCESS_TOKEN_HERE`. */
const PLACEHOLDER = /^(?:[a-z]+\.[a-z_.]+|(?:your|my|example)[a-z_.-]+|[a-z_-]+here\.?|x+)$/i;

/** Such as `authentication`, `OpenID`, `OAuth2`, `JWT` or `6750`. */
const WORD = /^(?:[A-Z]{0,5}[a-z]{1,19}(?:[A-Z][a-z]{2,19}){0,3}[A-Z]{0,5}|[A-Z]{1,19})?\d{0,4}$/;

/** "Bearer" is also an English word, and what follows it can be long: "Bearer authentication/authorization". */
function isProse(text: string): boolean {
  return text.split(/[/._+-]/).every((part) => WORD.test(part));
}

/** True for prose of that shape too. The titles of synced sources depend on this exact rule. */
export function hasCredentialShape(text: string): boolean {
  return [...text.matchAll(CREDENTIAL)].some(
    ([match, oauth, bearer, cookie]) => !PLACEHOLDER.test(match.slice((oauth ?? bearer ?? cookie ?? '').length)),
  );
}

const liveSecrets = new LRUCache<string, true>({ max: REMEMBERED_SECRETS });

export function rememberSecret(secret: string): void {
  if (secret.length >= SHORTEST_SECRET) liveSecrets.set(secret, true);
}

/** Replaces live tokens and strict credential shapes, and counts them. */
export class Scrubber {
  count = 0;

  text(text: string): string {
    if (text.length < SHORTEST_SECRET) return text;
    let clean = text;
    for (const secret of liveSecrets.keys())
      if (clean.includes(secret)) clean = clean.replaceAll(secret, () => this.#mark());
    return clean.replace(CREDENTIAL, (match, oauth?: string, bearer?: string, cookie?: string) => {
      const lead = oauth ?? bearer ?? cookie ?? '';
      const value = match.slice(lead.length);
      if (PLACEHOLDER.test(value) || (bearer && isProse(value))) return match;
      return (oauth ? '' : lead) + this.#mark();
    });
  }

  /** A copy of JSON data with every string and key scrubbed. */
  data<T>(value: T): T {
    if (typeof value === 'string') return this.text(value) as T;
    if (Array.isArray(value)) return value.map((item) => this.data(item)) as T;
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [this.text(key), this.data(item)])) as T;
  }

  #mark(): string {
    this.count++;
    return REDACTION;
  }
}
