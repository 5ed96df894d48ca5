import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { invalid } from '../../shared/errors.ts';
import { configPath } from '../files/config-folder.ts';
import { readSettings } from '../files/json-file.ts';
import { isSameSecret, randomSecret } from '../ipc/handshake.ts';

export function isLoopback(hostname: string | undefined): boolean {
  return /^(localhost|127(\.\d+){3}|\[?::1\]?)$/i.test(hostname ?? '');
}

export function refusal(status: number, message: string, code = -32000, headers?: Record<string, string>): Response {
  return Response.json({ jsonrpc: '2.0', error: { code, message }, id: null }, { status, headers });
}

/** Gives the token and where the user finds it. */
export function httpToken(): { token: string; from: string } {
  const given = process.env.NOTEBOOKLM_HTTP_TOKEN?.trim();
  if (given) return { token: given, from: 'NOTEBOOKLM_HTTP_TOKEN' };
  const from = configPath('http-token');
  mkdirSync(configPath(), { recursive: true, mode: 0o700 });
  if (!existsSync(from)) writeFileSync(from, `${randomSecret()}\n`, { mode: 0o600 });
  const token = readSettings(from)?.trim();
  if (!token) throw invalid(`${from} is empty. Delete it, and a new token is made.`);
  return { token, from };
}

/** No web page is ours, so the only Origin that passes is this very server on loopback. */
export function refuseForeign({ headers }: Request, token: string | undefined): Response | undefined {
  const own = URL.parse(`http://${headers.get('host')}`);
  const origin = headers.get('origin');
  if (origin !== null && !(isLoopback(own?.hostname) && origin === own?.origin))
    return refusal(403, 'Requests from a foreign Origin are refused.');
  if (!token && !isLoopback(own?.hostname))
    return refusal(403, 'With --no-auth, Host must be loopback. Use a token for any other name.');
  return undefined;
}

export function refuseStranger({ headers }: Request, token: string | undefined): Response | undefined {
  const given = /^Bearer +(.+)$/i.exec(headers.get('authorization') ?? '')?.[1] ?? '';
  if (!token || isSameSecret(given, token)) return undefined;
  return refusal(
    401,
    'Send "Authorization: Bearer <token>". The server says at its start where the token is.',
    -32000,
    { 'www-authenticate': 'Bearer' },
  );
}
