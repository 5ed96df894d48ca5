import { poll, Turns, withTimeout } from '../../../shared/async.ts';
import { BridgeError } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { knownPage } from '../../google/accounts.ts';
import { httpFailure, pageInsteadOfData, tooLarge, unreachable } from '../../google/failures.ts';
import { chunksOf, request } from '../../google/http.ts';
import { MEDIA_URL, poseAsSite } from '../../google/site-headers.ts';
import { drift } from '../../google/slots.ts';

const DOWNLOAD_TIMEOUT_MS = 3_600_000;
/** A file can be missing for a moment after its artifact turns ready. */
const APPEARS_WITHIN_MS = 15_000;

const openings = new Turns();

/** The user's cookies go with a download, so only Google's media hosts are asked. */
export function mediaUrl(address: unknown): URL {
  const url = URL.parse(String(address));
  if (!url || !MEDIA_URL.test(url.href)) throw drift('the address of a file');
  return url;
}

function isPage(response: Response): boolean {
  return /^text\/html/i.test(response.headers.get('content-type') ?? '');
}

function isRefusal(response: Response): boolean {
  return response.status === 401 || response.status === 403 || (response.ok && isPage(response));
}

/** Nobody knows which headers the media hosts want, or how they choose among accounts, so a refusal is tried the other ways. */
function open(url: URL, index: string, signal: AbortSignal): Promise<Response> {
  const asAccount = new URL(url);
  asAccount.search += `${url.search && '&'}authuser=${index}`;
  const addresses = index === '0' || url.searchParams.has('authuser') ? [url] : [asAccount, url];
  const ways = [false, true].flatMap((posing) => addresses.map((address) => ({ posing, address })));
  // The header rule holds for the whole extension.
  return openings.take(['rule'], async () => {
    for (const [tries, { posing, address }] of ways.entries()) {
      if (posing) await poseAsSite(true);
      const response = await request(address, { signal }).finally(() => posing && poseAsSite(false));
      if (!isRefusal(response) || tries === ways.length - 1) return response;
      await response.body?.cancel();
    }
    throw unreachable();
  });
}

async function* wholeFile(response: Response, size: number | undefined): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  let received = 0;
  for await (const chunk of chunksOf(response, LIMITS.downloadBytes)) {
    if (!received && /^\s*<(!doctype|html)/i.test(new TextDecoder().decode(chunk.subarray(0, 64))))
      throw pageInsteadOfData();
    received += chunk.length;
    yield chunk;
  }
  if (!received || received !== (size ?? received)) throw unreachable();
}

/** The chunks end in an error unless they were the whole file. */
async function openFile(account: string, url: URL, signal: AbortSignal) {
  const { index } = await knownPage(account);
  const attempt = async () => {
    const response = await open(url, index, signal);
    if (response.ok && !isPage(response)) return response;
    await response.body?.cancel();
    if (response.status === 404) return undefined;
    throw response.ok ? pageInsteadOfData() : httpFailure(response.status, '', response.headers.get('retry-after'));
  };
  const response = await poll(attempt, { forMs: APPEARS_WITHIN_MS, firstPauseMs: 500, signal });
  if (!response)
    throw new BridgeError(
      'UPSTREAM_UNAVAILABLE',
      'Google does not have the file yet (HTTP 404). Call again in a minute.',
    );
  const { headers } = response;
  const size = (!headers.has('content-encoding') && Number(headers.get('content-length'))) || undefined;
  if (size && size > LIMITS.downloadBytes) {
    await response.body?.cancel();
    throw tooLarge(LIMITS.downloadBytes);
  }
  return { size, chunks: wholeFile(response, size) };
}

export function downloadMedia<T>(
  account: string,
  url: URL,
  caller: AbortSignal,
  save: (file: Awaited<ReturnType<typeof openFile>>) => Promise<T>,
): Promise<T> {
  return withTimeout(DOWNLOAD_TIMEOUT_MS, (signal) => openFile(account, url, signal).then(save), caller);
}
