import { NOTEBOOK_ORIGIN } from '../../shared/notebook-link.ts';
import type { Page } from './bootstrap-page.ts';
import { resultOf } from './envelope.ts';
import { post, textOf } from './http.ts';
import { rowWith } from './slots.ts';
import type { Unread } from './unread.ts';
import { witnessed } from './witness.ts';

/** One of Google's calls as data. Only the journal can send one that `writes`. */
export interface Call<Result, Writes extends boolean = false> {
  id: string;
  writes: Writes;
  notebook?: string;
  params: unknown[];
  /** Statuses that elsewhere prove that nothing changed, and here do not. */
  inconclusive?: number[];
  decode(result: unknown[], unread?: Unread): Result;
}
export type WriteCall<Result> = Call<Result, true>;

/** The client contexts that calls carry, each in the newest form with evidence. */
export const CLIENT = rowWith({ 0: 1, 10: [1] });
export const CTX = [2, null, [1], rowWith({ 0: 1, 10: [1, 3] })];

let requestCount = Math.floor(Math.random() * 9000) + 1000;

/** No two are alike, which lets a request be found in the timing buffer. */
export function dataUrl(page: Page, path: string, query: Record<string, string> = {}): string {
  requestCount += 100_000;
  const all = {
    ...query,
    bl: page.buildLabel,
    'f.sid': page.sessionId,
    hl: 'en',
    _reqid: `${requestCount}`,
    authuser: page.index,
    rt: 'c',
  };
  const given = Object.entries(all).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return `${NOTEBOOK_ORIGIN}/_/LabsTailwindUi/data/${path}?${new URLSearchParams(given)}`;
}

export function formBody(page: Page, envelope: unknown): string {
  return `f.req=${encodeURIComponent(JSON.stringify(envelope))}&at=${encodeURIComponent(page.token)}&`;
}

export function callUrl(page: Page, call: Call<unknown, boolean>): string {
  return dataUrl(page, 'batchexecute', {
    rpcids: call.id,
    'source-path': call.notebook ? `/notebook/${call.notebook}` : '/',
  });
}

export async function execute<Result>(
  page: Page,
  call: Call<Result, boolean>,
  signal: AbortSignal,
  { url = callUrl(page, call), unread }: { url?: string; unread?: Unread } = {},
): Promise<Result> {
  const body = formBody(page, [[[call.id, JSON.stringify(call.params), null, 'generic']]]);
  const send = async () => resultOf(await textOf(await post(url, body, signal)), call.id);
  return witnessed(call, send, (result) => call.decode(result, unread), unread);
}
