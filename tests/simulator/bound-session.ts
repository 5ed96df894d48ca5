import { createPublicKey, type KeyObject, verify } from 'node:crypto';
import type { Http2ServerRequest, Http2ServerResponse } from 'node:http2';
import { secret } from './state.ts';

const ATTRIBUTES = 'Domain=google.com; Path=/; Secure; HttpOnly; SameSite=Lax';
const CHALLENGE = 'a-challenge';

/** A device-bound session: a short-lived cookie that the browser renews by signing a challenge. */
export class BoundSession {
  key?: KeyObject;
  signedRefreshes = 0;
  readonly #valid = new Set<string>();

  constructor(private readonly allowedInitiators: string[] | undefined) {}

  accepts(request: Http2ServerRequest): boolean {
    return this.#valid.has(/(?:^|; )BOUND=([^;]+)/.exec(request.headers.cookie ?? '')?.[1] ?? '');
  }

  /** False for a request that is not about the session. */
  serve(url: URL, request: Http2ServerRequest, response: Http2ServerResponse, isSignedIn: boolean): boolean {
    const reply = (status: number, headers: Record<string, string>, body: object = {}) =>
      Boolean(response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body)));
    const proof = `${request.headers['secure-session-response'] ?? ''}`.replaceAll('"', '');
    switch (url.pathname) {
      case '/.well-known/device-bound-sessions':
        return reply(200, {}, { registering_origins: ['https://accounts.google.com'] });
      case '/bound/begin':
        return reply(200, { 'secure-session-registration': `(ES256);path="/bound/register";challenge="${CHALLENGE}"` });
      case '/bound/expire':
        this.#valid.clear();
        return reply(200, { 'set-cookie': `BOUND=; ${ATTRIBUTES}; Max-Age=0` });
      case '/bound/register':
      case '/bound/refresh': {
        // A refresh that comes without the user's cookies ends the session.
        if (!isSignedIn) return reply(401, {});
        if (!proof) return reply(403, { 'secure-session-challenge': `"${CHALLENGE}";id="one"` });
        if (!this.#isSigned(proof)) return reply(401, {});
        if (url.pathname === '/bound/refresh') this.signedRefreshes++;
        const value = secret();
        this.#valid.add(value);
        return reply(
          200,
          { 'set-cookie': `BOUND=${value}; ${ATTRIBUTES}; Max-Age=600` },
          {
            session_identifier: 'one',
            refresh_url: 'https://accounts.google.com/bound/refresh',
            scope: { origin: 'https://google.com', include_site: true },
            credentials: [{ type: 'cookie', name: 'BOUND', attributes: ATTRIBUTES }],
            allowed_refresh_initiators: this.allowedInitiators,
          },
        );
      }
      default:
        return false;
    }
  }

  #isSigned(jwt: string): boolean {
    const [header = '', payload = '', signature = ''] = jwt.split('.');
    const [{ jwk }, { jti }] = [header, payload].map((part) => JSON.parse(`${Buffer.from(part, 'base64url')}`));
    this.key ??= createPublicKey({ key: jwk, format: 'jwk' });
    return (
      jti === CHALLENGE &&
      verify(
        'sha256',
        Buffer.from(`${header}.${payload}`),
        { key: this.key, dsaEncoding: 'ieee-p1363' },
        Buffer.from(signature, 'base64url'),
      )
    );
  }
}
