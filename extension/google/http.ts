import browser from 'webextension-polyfill';
import { failure, hasCode } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import { rememberSecret } from '../../shared/scrubber.ts';
import { httpFailure, signedOut, tooLarge, unreachable } from './failures.ts';

/** Chrome attaches the cookies. This code never sees one. */
export async function request(url: string | URL, init: RequestInit): Promise<Response> {
  try {
    return await fetch(url, { credentials: 'include', cache: 'no-store', ...init });
  } catch {
    // With site access set to "On click", every request fails as if the network were down.
    const hasAccess = await browser.permissions.contains({ origins: [`${new URL(url).origin}/*`] });
    throw hasAccess ? unreachable() : failure('no_site_access', { retryable: false });
  }
}

/** The body's chunks. Leaving the loop early cancels the rest. */
export async function* chunksOf(response: Response, limit: number): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const reader = response.body?.getReader();
  if (!reader) return;
  try {
    for (let size = 0; ; ) {
      const { value } = await reader.read().catch(() => Promise.reject(unreachable()));
      if (!value) return;
      size += value.length;
      if (size > limit) throw tooLarge(limit);
      yield value;
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** As much as arrived: a body that was cut short may still hold a whole result. */
export async function textOf(response: Response): Promise<string> {
  const decoder = new TextDecoder();
  let text = '';
  try {
    for await (const chunk of chunksOf(response, LIMITS.replyBytes)) text += decoder.decode(chunk, { stream: true });
  } catch (error) {
    if (!hasCode(error, 'UPSTREAM_UNAVAILABLE')) throw error;
  }
  return text;
}

/** A redirect is never followed, since that would repeat the POST elsewhere. */
export async function post(
  url: string | URL,
  body: BodyInit,
  signal: AbortSignal,
  headers: Record<string, string> = {},
): Promise<Response> {
  const response = await request(url, {
    method: 'POST',
    redirect: 'manual',
    headers: { 'content-type': 'application/x-www-form-urlencoded;charset=UTF-8', ...headers },
    body,
    signal,
  });
  if (response.type === 'opaqueredirect') throw signedOut();
  if (response.ok) return response;
  const text = await textOf(response);
  rememberEchoedToken(text);
  throw httpFailure(response.status, text, response.headers.get('retry-after'));
}

function rememberEchoedToken(body: string): void {
  const token = /"xsrf","([^":]{1,200})/.exec(body)?.[1];
  if (token) rememberSecret(token);
}
