import { createHash } from 'node:crypto';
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
  'Bearer authentication/authorization, or Bearer OAuth2/OpenID-Connect-tokens.',
  'The bearer token-based-authentication of Bearer RFC-6750/RFC-7519/JWT.',
  'WIFI_BSSID=0123456789abcdef',
])('leaves prose and code alone: %s', (text) => expect(new Scrubber().text(text)).toBe(text));

test('a random bearer token is never taken for prose', () =>
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom('hex', 'base64', 'base64url'), (seed, encoding) => {
      const token = createHash('sha256').update(`${seed}`).digest(encoding);
      expect(new Scrubber().text(`Bearer ${token}`)).toBe('Bearer [REDACTED]');
    }),
  ));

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
