import { withTimeout } from '../../shared/async.ts';
import { failure } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import { NOTEBOOK_ORIGIN } from '../../shared/notebook-link.ts';
import { rememberSecret } from '../../shared/scrubber.ts';
import { learnTime } from './clock.ts';
import { httpFailure } from './failures.ts';
import { chunksOf, request } from './http.ts';
import { drift, parseJson } from './slots.ts';

/** What Google's page tells about the account that it was served for. */
export interface Page {
  email: string;
  index: string;
  token: string;
  sessionId?: string;
  buildLabel?: string;
}

const GLOBALS_START = 'WIZ_global_data';
const GLOBALS_END = '</script>';
const PAGE_TIMEOUT_MS = 30_000;

/** The JSON object that opens `text`. Its strings can hold braces. */
function leadingObject(text: string): string {
  let depth = 0;
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const char = text[index];
    if (char === '"') inString = !inString;
    else if (inString) index += char === '\\' ? 1 : 0;
    else if (char === '{') depth++;
    else if (char === '}' && --depth === 0) return text.slice(0, index + 1);
  }
  return text;
}

/** Undefined when signed out: only the token's absence proves that. */
export function parsePage(html: string): Page | undefined {
  const start = html.indexOf(GLOBALS_START);
  if (start < 0 || !html.includes('SNlM0e', start)) return undefined;
  const globals = parseJson("the page's globals", leadingObject(html.slice(html.indexOf('{', start))));
  const text = (key: string) => {
    const value: unknown = Reflect.get(Object(globals), key);
    return typeof value === 'string' && value ? value : undefined;
  };
  const [token, email, sessionId] = [text('SNlM0e'), text('oPEP7c'), text('FdrFJe')];
  if (!token) return undefined;
  // Without its time, so that it is found however the colon is encoded.
  rememberSecret(token.replace(/:\d+$/, ''));
  if (!email) throw drift("the page's account");
  return { email: email.toLowerCase(), index: text('QrtxK') ?? '', token, sessionId, buildLabel: text('cfb2h') };
}

/** The globals sit in the first tenth of the page, so the rest is not awaited. */
async function readUntilGlobals(response: Response): Promise<string> {
  const decoder = new TextDecoder();
  let html = '';
  let started = false;
  let carry = '';
  for await (const chunk of chunksOf(response, LIMITS.replyBytes)) {
    const text = decoder.decode(chunk, { stream: true });
    const recent = carry + text;
    html += text;
    const start: number = started ? 0 : recent.indexOf(GLOBALS_START);
    started = start >= 0;
    if (started && recent.includes(GLOBALS_END, start)) break;
    carry = recent.slice(Math.max(start, recent.length - GLOBALS_START.length));
  }
  return html;
}

async function requestPage(index: string, signal: AbortSignal): Promise<Page | undefined> {
  const url = `${NOTEBOOK_ORIGIN}/?authuser=${index}`;
  // A hop through accounts.google.com can sign the user in. A hop to any other host throws as if offline.
  const response = await request(url, { signal }).catch(() => request(url, { signal, redirect: 'manual' }));
  if (new URL(response.url || url).searchParams.get('location') === 'unsupported') {
    await response.body?.cancel();
    throw failure('unsupported_country', { retryable: false });
  }
  // The sign-in page has a token of its own.
  if (
    response.type === 'opaqueredirect' ||
    response.status === 401 ||
    new URL(response.url).origin !== NOTEBOOK_ORIGIN
  ) {
    await response.body?.cancel();
    return undefined;
  }
  if (!response.ok) throw httpFailure(response.status, '', response.headers.get('retry-after'));
  learnTime(response.headers.get('date'));
  const page = parsePage(await readUntilGlobals(response));
  return page && { ...page, index: page.index || index };
}

export function fetchPage(index: string): Promise<Page | undefined> {
  return withTimeout(PAGE_TIMEOUT_MS, (signal) => requestPage(index, signal));
}
