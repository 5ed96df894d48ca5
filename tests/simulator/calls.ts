import type { Account, Notebook, State } from './state.ts';
import { Status } from './wire.ts';

export interface Caller {
  state: State;
  account: Account;
}

/** Checks the params, does the work and gives the result, or throws a Status. */
export type CallHandler = (params: any, caller: Caller) => unknown;

export function notebookFor({ state, account }: Caller, id: string): Notebook {
  const notebook = state.notebooks.get(id);
  if (!notebook) throw new Status(5);
  if (!notebook.members.includes(account.email)) throw new Status(7);
  return notebook;
}

/** For the calls that name no notebook: like Google, it looks in every one that the account can open. */
export function findAnywhere<Item extends { id: string }>(
  { state, account }: Caller,
  list: (notebook: Notebook) => Item[],
  id: string,
) {
  for (const notebook of state.notebooks.values()) {
    const item = notebook.members.includes(account.email) && list(notebook).find((item) => item.id === id);
    if (item) return { notebook, item };
  }
  return undefined;
}
