import pLimit from 'p-limit';
import { errorBody, personText } from '../../shared/errors.ts';
import { NotebookId } from '../../shared/notebook-link.ts';
import { counted } from '../../shared/text.ts';
import { accountAtIndex, signedInAccounts } from '../google/accounts.ts';
import { listNotebooks } from '../google/notebook-list.ts';
import { Reader } from '../google/reader.ts';
import { Unread } from '../google/unread.ts';
import { currentAllowlist } from '../link/ask-relay.ts';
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

/** Every account's recent notebooks, and the allowed ones that are not among them. For the extension's pages only. */
export async function allNotebooks() {
  const accounts = await signedInAccounts();
  const problems: string[] = [];
  const recent = await Promise.all(
    accounts.map(async (account) => {
      const unread = new Unread();
      const { notebooks: rows, problem } = await listNotebooks(new Reader(account, undefined, unread));
      const strange = unread.report?.find(({ what }) => what === 'notebook')?.count;
      if (problem) problems.push(`${account}: ${personText(errorBody(problem))}`);
      else if (strange)
        problems.push(
          `${account}: ${counted(strange, 'row')} of Google's list could not be read. Paste the link of a notebook that is missing.`,
        );
      return rows.map((row) => rowOf({ ...row, account }));
    }),
  );
  const listed = new Set(recent.flat().flatMap(({ id, account }) => [`${id} ${account}`, `${id} undefined`]));
  const entries = (await currentAllowlist().catch(() => undefined))?.notebooks ?? [];
  const unlisted = new Map(entries.map((entry) => [`${entry.id} ${entry.account}`, entry]));
  for (const key of listed) unlisted.delete(key);
  const others = await pLimit(READS_AT_ONCE).map([...unlisted.values()], ({ id, account }) =>
    openNotebook(id, account).then(rowOf, () => ({ id, account, title: id })),
  );
  return { problems, notebooks: [...recent.flat(), ...others] as NotebookRow[] };
}

/** The notebook behind a tab's address or a pasted link, under the account that the link names. */
export async function notebookAt(link: string): Promise<NotebookRow | undefined> {
  const id = NotebookId.safeParse(link).data;
  if (!id) return undefined;
  const index = /(?:authuser=|\/u\/)(\d)\b/.exec(link)?.[1];
  return rowOf(await openNotebook(id, index && (await accountAtIndex(index))));
}
