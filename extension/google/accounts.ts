import { SharedRuns } from '../../shared/async.ts';
import { failure } from '../../shared/errors.ts';
import { fetchPage, type Page } from './bootstrap-page.ts';
import { Refusal, signedOut } from './failures.ts';
import { visitInBackground } from './sign-in-tab.ts';

const INDEXES = ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9'];
const PROBES_AT_ONCE = 3;

/** Tokens live here, in memory, and nowhere else. */
const pages = new Map<string, Page>();
const lastIndexes = new Map<string, string>();
const scans = new SharedRuns<Page[]>();

async function loadPage(index: string): Promise<Page | undefined> {
  const page = await fetchPage(index);
  for (const [email, known] of pages) if (known.index === (page?.index ?? index)) pages.delete(email);
  if (page) {
    pages.set(page.email, page);
    lastIndexes.set(page.email, page.index);
  }
  return page;
}

/** An expired account can leave a gap in the numbering, and an index out of range serves account 0. */
function scan(wanted?: string): Promise<Page[]> {
  return scans.join(wanted ?? '', async () => {
    const found = new Map<string, Page>();
    for (let from = 0; from < INDEXES.length; from += PROBES_AT_ONCE) {
      const probed = await Promise.all(INDEXES.slice(from, from + PROBES_AT_ONCE).map(loadPage));
      const isNew = probed.map((page) => page && !found.has(page.email) && found.set(page.email, page));
      const exhausted = wanted && found.size ? found.has(wanted) : !isNew.slice(1).some(Boolean);
      if (exhausted) break;
    }
    return [...found.values()];
  });
}

async function scanOrSignIn(wanted?: string): Promise<Page[]> {
  let found = await scan(wanted);
  if (!found.length) found = await visitInBackground().then(() => scan(wanted));
  if (!found.length) throw signedOut();
  return found;
}

/** Every signed-in account, in Google's order. */
export async function signedInAccounts(): Promise<string[]> {
  return (await scanOrSignIn()).map((page) => page.email);
}

/** The same without opening a tab, for callers that keep looking. */
export async function peekAccounts(wanted?: string): Promise<string[]> {
  return (await scan(wanted)).map((page) => page.email);
}

/** Starts with the first account as last seen, and looks for the others only if the caller goes on. */
export async function* accountsInOrder(): AsyncGenerator<string> {
  const first = [...pages.values()].find((page) => page.index === '0') ?? (await loadPage('0'));
  if (first) yield first.email;
  for (const email of await signedInAccounts()) if (email !== first?.email) yield email;
}

/** A page fetched now that Google served for this very account, wherever its index has moved. */
export async function freshPage(email: string): Promise<Page> {
  const atLastIndex = await loadPage(lastIndexOf(email) ?? '0');
  const page =
    atLastIndex?.email === email ? atLastIndex : (await scanOrSignIn(email)).find((page) => page.email === email);
  if (page) return page;
  throw failure('account_signed_out', { account: email });
}

export async function accountAtIndex(index: string): Promise<string | undefined> {
  return (await loadPage(index))?.email;
}

export function lastIndexOf(email: string): string | undefined {
  return lastIndexes.get(email);
}

export async function knownPage(email: string): Promise<Page> {
  return pages.get(email) ?? freshPage(email);
}

/** Runs a request; when Google refuses the sign-in, again with a new token, and once more after a tab has renewed the cookies. */
export async function withSignIn<T>(
  first: Page,
  attempt: (page: Page) => Promise<T>,
  mayRepeat: (refusal: Refusal) => boolean | Promise<boolean>,
): Promise<T> {
  for (let page = first, tries = 1; ; tries++) {
    try {
      return await attempt(page);
    } catch (error) {
      if (!(error instanceof Refusal) || tries === 3) throw error;
      const mayBeAnotherAccount = error.code === 'NOT_FOUND' || error.code === 'PERMISSION_DENIED';
      const mayBeStale = error.code === 'AUTH_REQUIRED' || (error.status === 400 && tries === 1);
      if (!(mayBeAnotherAccount || mayBeStale) || !(await mayRepeat(error))) throw error;
      if (mayBeStale && tries === 2) await visitInBackground();
      const refused = page;
      page = await freshPage(page.email);
      if (mayBeAnotherAccount && page.index === refused.index) throw error;
    }
  }
}
