import { command, wording } from './wording.ts';

/** Choosing and making a notebook. */
export const NOTEBOOKS = {
  no_notebook_selected: wording({
    code: 'SESSION_UNLOCKED',
    agent: () => 'No notebook is selected. Call list_notebooks, ask the user which to use, then call select_notebook.',
    person: () => 'No notebook is selected. Name one with --notebook.',
  }),
  notebook_suggested: wording<{ id: string; title: string }>({
    code: 'SESSION_UNLOCKED',
    agent: ({ id, title }) =>
      `No notebook is selected. This project is configured to use notebook '${title}'. Ask the user to confirm, then call select_notebook with notebook_id ${id}.`,
    person: ({ id, title }) =>
      `No notebook is selected. This project is configured to use notebook '${title}'. To use it, add --notebook ${id}.`,
  }),
  notebook_unnamed: wording({
    code: 'INVALID_ARGUMENT',
    agent: () => 'Give notebook_id or title. list_notebooks shows both.',
    person: () => `Give a notebook's id or title. ${command('list_notebooks')} shows both.`,
  }),
  no_such_title: wording({
    code: 'NOT_FOUND',
    agent: () => 'No allowed notebook has that whole title. Call list_notebooks to see them.',
    person: () => `No allowed notebook has that whole title. ${command('list_notebooks')} shows them.`,
  }),
  title_nearly: wording<{ titles: string[] }>({
    code: 'NOT_FOUND',
    agent: ({ titles }) => `No allowed notebook has that whole title. Did you mean "${titles.join('" or "')}"?`,
    person: ({ titles }) => `No allowed notebook has that whole title. Did you mean "${titles.join('" or "')}"?`,
  }),
  title_ambiguous: wording<{ ids: string[] }>({
    code: 'INVALID_ARGUMENT',
    agent: ({ ids }) => `Several notebooks have that title. Pass notebook_id: ${ids.join(' or ')}.`,
    person: ({ ids }) => `Several notebooks have that title. Give its id: ${ids.join(' or ')}.`,
  }),
  notebook_switched: wording<{ id: string; title: string }>({
    code: 'INVALID_ARGUMENT',
    agent: ({ id, title }) =>
      `The user switched this session's notebook, and it is now "${title}". If this write is meant for that one, call again with notebook_id ${id}.`,
    person: ({ id, title }) =>
      `You switched this session's notebook, and it is now "${title}". To write to that one, run the command again with --notebook ${id}.`,
  }),
  selection_needs_click: wording({
    code: 'SESSION_UNLOCKED',
    agent: () => "The first call on this notebook will wait for the user's click in the browser.",
    person: () => 'The first call on this notebook will wait for your click in the browser.',
  }),
  created_not_allowed: wording({
    code: 'APPROVAL_DENIED',
    agent: () => 'The notebook exists, and the user did not allow it. Ask them.',
    person: () => "The notebook exists, and you did not allow it. Tick it on the extension's notebooks page.",
  }),
  notebook_unreachable: wording({
    code: 'NOT_FOUND',
    agent: () => 'No signed-in account can open that notebook. Check the link, and the account; setup_auth signs in.',
    person: () =>
      'No signed-in account can open that notebook. Check the link, and that its account is signed in to the browser.',
  }),
};
