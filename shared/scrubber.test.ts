import { expect, test } from 'vitest';
import { fc } from '../tests/support/property.ts';
import { rememberSecret, Scrubber } from './scrubber.ts';

test.each([
  ['token ya29.a0AfB_byC1234567890-xyz end', 'token [REDACTED] end'],
  ['Authorization: Bearer eyJhbGciOiJIUzI1NiJ9.abc123', 'Authorization: Bearer [REDACTED]'],
  [
    'SID=g.a000abcdefghij; __Secure-1PSIDTS=sidts-CjEB3e41; HSID=AbCdEfGhIjKl',
    'SID=[REDACTED]; __Secure-1PSIDTS=[REDACTED]; HSID=[REDACTED]',
  ],
  ['?c=OSID%3Dg.a000abcdefghij&x=1', '?c=OSID%3D[REDACTED]&x=1'],
])('%s', (text, clean) => expect(new Scrubber().text(text)).toBe(clean));

test.each([
  'The bearer of this token may call the API. Bearer authentication uses a header.',
  'curl -H "Authorization: Bearer YOUR_ACCESS_TOKEN_GOES_HERE" -H "Authorization: Bearer $TOKEN"',
  'const SID=process.env.GOOGLE_SID; // the SID cookie, and tokens that start with ya29.',
  'WIFI_BSSID=0123456789abcdef',
])('leaves prose and code alone: %s', (text) => expect(new Scrubber().text(text)).toBe(text));

test('a live token is gone from any data, and counted', () => {
  const token = 'AJpMio1-live_token-Zz9';
  rememberSecret(token);
  fc.assert(
    fc.property(fc.string(), fc.string(), (before, after) => {
      const scrubber = new Scrubber();
      expect(JSON.stringify(scrubber.data({ [token]: [{ text: before + token + after }] }))).not.toContain(token);
      expect(scrubber.count).toBeGreaterThanOrEqual(2);
    }),
  );
});
