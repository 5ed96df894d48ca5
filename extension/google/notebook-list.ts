import pLimit from 'p-limit';
import { hasCode } from '../../shared/errors.ts';
import type { Call } from './batchexecute.ts';
import { CTX } from './batchexecute.ts';
import type { NotebookSummary } from './notebook-row.ts';
import { decodeSummary, getNotebook } from './notebook-row.ts';
import type { Reader } from './reader.ts';
import { drift, listAt, rowWith } from './slots.ts';
import { understood } from './unread.ts';

const MOST_PAGES = 50;
const READS_AT_ONCE = 8;

/** Only the recently viewed ones. Google's home page has stopped making this call. */
export const listRecentNotebooks: Call<NotebookSummary[]> = {
  id: 'wXbhsf',
  writes: false,
  params: [null, 1, null, CTX, null, [[null, null, []], [[]], [null, []]]],
  decode: (result, unread) => understood('notebook', listAt('the list of notebooks', result, 0), decodeSummary, unread),
};

/** The layout of these calls' rows is unknown, so ids are picked out by their form. */
const PAGED_CALLS = {
  rBs0R: /"notebooks\/([0-9a-f-]{36})"/g,
  fprTef: /"(?:notebooks\/)?([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"/g,
};
export const PAGED_CALL_IDS = ['rBs0R', 'fprTef'] as const;

export function listPage(id: keyof typeof PAGED_CALLS, token?: string): Call<{ ids: string[]; next?: string }> {
  return {
    id,
    writes: false,
    params: token ? rowWith({ 4: token }) : [],
    decode(result) {
      const rows = result.filter((slot) => typeof slot !== 'string' && slot !== null);
      const ids = [...JSON.stringify(rows).matchAll(PAGED_CALLS[id])].flatMap(([, id]) => id ?? []);
      const next = result.find((slot): slot is string => typeof slot === 'string' && slot !== '');
      if (!ids.length && (next || rows.flat().length)) throw drift('a page of notebooks');
      return { ids, next };
    },
  };
}

async function listByPages(google: Pick<Reader, 'read'>, call: keyof typeof PAGED_CALLS): Promise<NotebookSummary[]> {
  const ids = new Set<string>();
  let token: string | undefined;
  for (let pages = 0; pages < MOST_PAGES; pages++) {
    const page = await google.read(listPage(call, token));
    const known = ids.size;
    for (const id of page.ids) ids.add(id);
    token = page.next;
    if (!token || ids.size === known) break;
  }
  // Not every id in a row need be a notebook's.
  const read = (id: string) =>
    google
      .read(getNotebook(id))
      .catch((error) =>
        hasCode(error, 'NOT_FOUND', 'PERMISSION_DENIED', 'UPSTREAM_SCHEMA_DRIFT') ? [] : Promise.reject(error),
      );
  return (await pLimit(READS_AT_ONCE).map(ids, read)).flat();
}

/** An empty list proves nothing, so each call is tried until one gives a notebook. `problem` says why none may have. */
export async function listNotebooks(
  google: Pick<Reader, 'read'>,
): Promise<{ notebooks: NotebookSummary[]; problem?: unknown }> {
  const ways = [
    () => google.read(listRecentNotebooks),
    ...PAGED_CALL_IDS.map((call) => () => listByPages(google, call)),
  ];
  const problems: unknown[] = [];
  for (const list of ways) {
    try {
      const notebooks = await list();
      if (notebooks.length) return { notebooks };
    } catch (error) {
      problems.push(error);
    }
  }
  // Two calls that agree on "none" are believed.
  return { notebooks: [], problem: ways.length - problems.length >= 2 ? undefined : problems[0] };
}
