const MARK = '[REDACTED]';
const REMEMBERED_SECRETS = 64;
const SHORTEST_SECRET = 8;

const COOKIE_NAME = '(?:(?:H|S|L|O|API|SAPI)?SID|SIDCC|NID|__(?:Secure|Host)-[\\w-]{1,40})';
const CREDENTIAL = new RegExp(
  `(ya29\\.)[\\w.~+/-]{10,}|(\\b[Bb]earer )[\\w.~+/=-]{20,}|((?<![A-Za-z0-9])${COOKIE_NAME}(?:=|%3D))[\\w.~+/=:%-]{10,}`,
  'g',
);
/** What documentation and code put where a credential would go: `process.env.SID`, `YOUR_ACCESS_TOKEN_HERE`. */
const PLACEHOLDER = /^(?:[a-z]+\.[a-z_.]+|(?:your|my|example)[a-z_.-]+|[a-z_-]+here\.?|x+)$/i;

const liveSecrets = new Set<string>();

export function rememberSecret(secret: string): void {
  if (secret.length < SHORTEST_SECRET) return;
  liveSecrets.delete(secret);
  liveSecrets.add(secret);
  for (const oldest of liveSecrets) {
    if (liveSecrets.size <= REMEMBERED_SECRETS) break;
    liveSecrets.delete(oldest);
  }
}

/** Replaces live tokens and strict credential shapes, and counts them. */
export class Scrubber {
  count = 0;

  text(text: string): string {
    if (text.length < SHORTEST_SECRET) return text;
    let clean = text;
    for (const secret of liveSecrets) if (clean.includes(secret)) clean = clean.replaceAll(secret, () => this.#mark());
    return clean.replace(CREDENTIAL, (match, oauth?: string, bearer?: string, cookie?: string) => {
      const lead = oauth ?? bearer ?? cookie ?? '';
      if (PLACEHOLDER.test(match.slice(lead.length))) return match;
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
    return MARK;
  }
}
