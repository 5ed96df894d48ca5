import { withTimeout } from '../../shared/async.ts';
import { NOTEBOOK_HOSTS, NOTEBOOK_ORIGIN } from '../../shared/notebook-link.ts';
import type { Page } from './bootstrap-page.ts';
import { post, textOf } from './http.ts';
import { useSiteOrigin } from './site-headers.ts';
import { drift } from './slots.ts';

const START_TIMEOUT_MS = 60_000;
const UPLOAD_TIMEOUT_MS = 3_600_000;

export interface Upload {
  notebook: string;
  sourceId: string;
  name: string;
  mime: string;
  bytes: Blob;
}

/** Gives the address for the bytes. It is signed, so it never leaves the worker. */
export async function startUpload(page: Page, { notebook, sourceId, name, mime, bytes }: Upload): Promise<string> {
  await useSiteOrigin();
  const body = JSON.stringify({ PROJECT_ID: notebook, SOURCE_NAME: name, SOURCE_ID: sourceId });
  const headers = {
    'x-goog-authuser': page.index,
    'x-goog-upload-command': 'start',
    'x-goog-upload-protocol': 'resumable',
    'x-goog-upload-header-content-length': `${bytes.size}`,
    'x-goog-upload-header-content-type': mime,
  };
  const url = `${NOTEBOOK_ORIGIN}/upload/_/?authuser=${page.index}`;
  const response = await withTimeout(START_TIMEOUT_MS, (signal) => post(url, body, signal, headers));
  const address = URL.parse(response.headers.get('x-goog-upload-url') ?? '');
  if (address?.protocol !== 'https:' || !NOTEBOOK_HOSTS.includes(address.host)) throw drift('the address of an upload');
  return address.href;
}

/** A Blob and not a stream: with a stream as the body, a reset can crash Chrome's network service. */
export async function sendBytes(page: Page, address: string, bytes: Blob): Promise<void> {
  const headers = {
    'x-goog-authuser': page.index,
    'x-goog-upload-command': 'upload, finalize',
    'x-goog-upload-offset': '0',
  };
  const response = await withTimeout(UPLOAD_TIMEOUT_MS, async (signal) => {
    const response = await post(address, bytes, signal, headers);
    await textOf(response);
    return response;
  });
  if (response.headers.get('x-goog-upload-status') !== 'final') throw drift('the end of an upload');
}
