import pLimit from 'p-limit';
import { Email } from '../../shared/allowlist.ts';
import { NotebookId } from '../../shared/notebook-link.ts';
import { counted } from '../../shared/text.ts';
import { accountAtIndex } from '../google/accounts.ts';
import { listNotebooks, listRecentNotebooks } from '../google/notebook-list.ts';
import { Reader } from '../google/reader.ts';
import { Unread } from '../google/unread.ts';
import { openNotebook, READS_AT_ONCE } from '../pipeline/grants.ts';

export interface NotebookRow {
  id: string;
  title: string;
  account?: string;
  emoji?: string;
  sourceCount?: number;
}

function rowOf({ id, title, account, emoji, sourceCount }: NotebookRow): NotebookRow {
  return { id, title, account, emoji, sourceCount };
}

/** One account's recent notebooks. For the extension's pages only. */
export async function recentNotebooks(account: string): Promise<{ notebooks: NotebookRow[]; problem?: string }> {
  const unread = new Unread();
  const reader = new Reader(account, undefined, unread);
  let mainFailure: unknown;
  const { notebooks, problem } = await listNotebooks({
    read: (call) =>
      reader.read(call).catch((error) => {
        if (call.id === listRecentNotebooks.id) mainFailure = error;
        throw error;
      }),
  });
  // A person is not told "none" on the word of the fallback calls alone.
  if (!notebooks.length && (problem || mainFailure)) throw problem ?? mainFailure;
  const strange = unread.report?.find(({ what }) => what === 'notebook')?.count;
  return {
    notebooks: notebooks.map((row) => rowOf({ ...row, account })),
    problem: strange
      ? `${counted(strange, 'row')} of Google's list could not be read. Paste the link of a notebook that is missing.`
      : undefined,
  };
}

const fewAtOnce = pLimit(READS_AT_ONCE);

export async function notebookOf({ id, account }: { id: string; account?: string }): Promise<NotebookRow> {
  return rowOf(await fewAtOnce(() => openNotebook(id, account)));
}

/** Google's links give an account by its index or by its email. */
async function accountNamedIn(link: string): Promise<string | undefined> {
  const query = new URLSearchParams(/\?([^#]*)/.exec(link.trim())?.[1]);
  const named = query.get('authuser') ?? /\/u\/(\d)\b/.exec(link)?.[1] ?? '';
  // A query reads "+" as a space, and an email has none.
  return /^\d$/.test(named) ? accountAtIndex(named) : Email.safeParse(named.replaceAll(' ', '+')).data;
}

/** The notebook behind a tab's address or a pasted link, under the account that the link names. */
export async function notebookAt(link: string): Promise<NotebookRow | undefined> {
  const id = NotebookId.safeParse(link).data;
  return id ? rowOf(await openNotebook(id, await accountNamedIn(link))) : undefined;
}
