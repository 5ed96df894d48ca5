import { type CallHandler, notebookFor } from './calls.ts';
import { CTX, demand, filledText, listOf, oneOf, text, uuid } from './forms.ts';
import { notebookRow } from './rows.ts';
import type { Notebook } from './state.ts';
import { row, Status } from './wire.ts';

const _ = null;
const RENAME = [_, _, _, [_, text]];
const CHAT = [_, _, _, _, _, _, _, [oneOf([1], [2, filledText], [3]), oneOf([], [1], [4], [5])]];
const LINK = oneOf([uuid, _, [1], [1, '']], [uuid, _, [0], [0, '']]);
const PEOPLE = [uuid, listOf([filledText, _, oneOf(2, 3, 4)]), _, oneOf([1, ''], [0, text])];

/** It succeeds and does nothing if it names someone twice, or removes someone who is not there. */
function setRoles(notebook: Notebook, people: [string, null, number][], notify: boolean): void {
  if (people.some(([email]) => email.endsWith('.invalid'))) throw new Status(3);
  const emails = people.map(([email]) => email);
  if (new Set(emails).size < emails.length) return;
  if (people.some(([email, , role]) => role === 4 && !notebook.members.includes(email))) return;
  const others = (list: string[] = []) => list.filter((email) => !emails.includes(email));
  const given = (...roles: number[]) => people.filter(([, , role]) => roles.includes(role)).map(([email]) => email);
  notebook.members = [...others(notebook.members), ...given(2, 3)];
  notebook.viewers = [...others(notebook.viewers), ...given(3)];
  if (notify) notebook.emailed = [...(notebook.emailed ?? []), ...given(2, 3)];
}

export const NOTEBOOK_WRITES: Record<string, CallHandler> = {
  CCqFvf(params, { state, account }) {
    demand(params, [text, _, _, CTX]);
    return notebookRow(state.addNotebook(account.email, params[0], { by: account.email }), account).slice(0, 6);
  },
  s0tc2d(params, caller) {
    demand(params, [uuid, [oneOf(RENAME, CHAT)], CTX]);
    const notebook = notebookFor(caller, params[0]);
    const { 3: rename, 7: chat } = params[1][0];
    if (rename) notebook.title = rename[1];
    if (chat) {
      // The update merges, so an old prompt stays behind another goal.
      const [goal, length] = notebook.chatSettings ?? [[], []];
      notebook.chatSettings = [Object.assign([...goal], chat[0]), Object.assign([...length], chat[1])];
    }
    return row({ ...notebookRow(notebook, caller.account).slice(0, 8), 1: _ });
  },
  QDyure(params, caller) {
    demand(params, oneOf([[LINK], 1, _, [2]], [[PEOPLE], oneOf(0, 1), _, [2]]));
    const [id, people, link] = params[0][0];
    const notebook = notebookFor(caller, id);
    if (link) notebook.isPublic = link[0] === 1;
    else setRoles(notebook, people, params[1] === 1);
    return [];
  },
};
