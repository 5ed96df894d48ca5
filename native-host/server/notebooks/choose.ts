import type { NotebookList } from '../../../shared/contracts/index.ts';
import { idByTitle } from '../../../shared/contracts/notebooks.ts';
import { type BridgeError, errorBody, failure, hasCode, hasReason } from '../../../shared/errors.ts';
import { pageOf } from '../../../shared/paging.ts';
import type { Activity } from '../../../shared/rpc.ts';
import { counted, fold, matchesWords } from '../../../shared/text.ts';
import { readBinding, saveBinding } from '../../files/binding.ts';
import type { ServerPart } from '../session/part.ts';
import type { Session } from '../session/session.ts';
import { idByAlias, nearMisses, withLibrary } from './names.ts';

const UNAVAILABLE_NAMED = 10;
const DRIVE_CONNECTED =
  "This notebook's chat has Google Drive connected, so answers may draw on files outside the notebook.";

/** What all browser profiles can open between them. */
export async function allowedNotebooks(session: Session, activity: Activity, only?: string): Promise<NotebookList> {
  const links = await session.links(activity);
  const replies = await Promise.allSettled(
    links.map((link) => session.sendTo(link, 'list_notebooks', { only }, activity)),
  );
  const lists = replies.flatMap((reply) => (reply.status === 'fulfilled' ? [reply.value] : []));
  const failures = replies.flatMap((reply): unknown[] => (reply.status === 'rejected' ? [reply.reason] : []));
  // A profile that is signed out holds no notebook. Any other fault could hide one.
  const fault = failures.find((failure) => !lists.length || !hasCode(failure, 'AUTH_REQUIRED'));
  if (fault) throw fault;
  const notebooks = new Map(
    lists.flatMap((list) => list.notebooks).map((notebook) => [notebook.id + notebook.account, notebook]),
  );
  const opened = new Set([...notebooks.values()].map(({ id }) => id));
  const unavailable = new Map(
    lists
      .flatMap((list) => list.unavailable)
      .filter(({ id }) => !opened.has(id))
      .map((row) => [row.id, row]),
  );
  return {
    notebooks: [...notebooks.values()],
    unavailable: [...unavailable.values()],
    locked: lists.some((list) => list.locked),
  };
}

export async function projectDefault(session: Session, list: (only?: string) => Promise<NotebookList>) {
  const project = await session.client.project();
  const { binding, problem } = project ? readBinding(project) : {};
  const { notebook_id, title } = binding ?? {};
  if (!notebook_id && !title) return { problem };
  const { notebooks } = await list(notebook_id);
  const matches = notebooks.filter((notebook) =>
    notebook_id ? notebook.id === notebook_id : fold(notebook.title) === fold(title ?? ''),
  );
  return { notebook: new Set(matches.map(({ id }) => id)).size === 1 ? matches[0] : undefined };
}

/** SESSION_UNLOCKED, with the project's notebook named if it has one. */
export async function withProjectHint(
  unlocked: BridgeError,
  session: Session,
  activity: Activity,
): Promise<BridgeError> {
  const bound = await projectDefault(session, (only) => allowedNotebooks(session, activity, only)).catch(
    () => undefined,
  );
  if (!bound?.notebook) return unlocked;
  const { id, title } = bound.notebook;
  return failure('notebook_suggested', { id, title });
}

function userPrompt({ notebooks, locked }: NotebookList, projectTitle: string | undefined): string {
  if (locked)
    return 'This session is locked to this notebook, and any others are hidden. request_access asks the user for them.';
  if (projectTitle !== undefined)
    return `This project is configured to use notebook '${projectTitle}'. Would you like to use it, or select another from your allowlist?`;
  if (notebooks.length) return 'Which of these notebooks would you like to use?';
  return "No allowed notebook can be opened. Please tick one on the browser extension's notebooks page.";
}

export const list_notebooks: ServerPart<'list_notebooks'> = async ({ query, cursor }, session, activity) => {
  await session.noticeRelease(activity);
  const list = await allowedNotebooks(session, activity);
  const { notebook, problem } = await projectDefault(session, async () => list);
  const { notebooks, library_problem } = withLibrary(list.notebooks);
  const matching = notebooks.filter(({ id, account, source_count, allow, ...words }) =>
    matchesWords(Object.values(words).flat().join(' '), query ?? ''),
  );
  const { items, ...paging } = pageOf(matching, cursor, ({ id, account }) => `${id} ${account}`);
  return {
    notebooks: items,
    ...paging,
    library_problem,
    unavailable: list.unavailable.length ? list.unavailable.slice(0, UNAVAILABLE_NAMED) : undefined,
    unavailable_total: list.unavailable.length > UNAVAILABLE_NAMED ? list.unavailable.length : undefined,
    project: { configured: notebook !== undefined, notebook_id: notebook?.id, title: notebook?.title, problem },
    user_prompt:
      notebooks.length && !matching.length
        ? `None of the ${counted(notebooks.length, 'allowed notebook')} matches those words.`
        : userPrompt(list, notebook?.title),
  };
};

async function selectByName(title: string, session: Session, activity: Activity) {
  try {
    // Only the server can see that notebooks in two profiles share a title.
    if ((await session.links(activity)).length === 1) return await session.select({ title }, activity);
    return await session.select(
      { notebook_id: idByTitle((await allowedNotebooks(session, activity)).notebooks, title) },
      activity,
    );
  } catch (error) {
    if (hasCode(error, 'SESSION_LOCKED')) {
      const { notebook_id: id, account } = await session.checkLock(undefined, activity);
      if (idByAlias([{ id, account }], title)) return session.select({ notebook_id: id }, activity);
    }
    if (!hasReason(errorBody(error), 'no_such_title')) throw error;
    const { notebooks } = await allowedNotebooks(session, activity);
    const notebook_id = idByAlias(notebooks, title);
    if (notebook_id) return session.select({ notebook_id }, activity);
    const titles = nearMisses(
      notebooks.map(({ title }) => title),
      title,
    );
    throw titles.length ? failure('title_nearly', { titles }) : error;
  }
}

export const select_notebook: ServerPart<'select_notebook'> = async (
  { notebook_id, title, save_for_project },
  session,
  activity,
) => {
  await session.noticeRelease(activity);
  const selected = await (title && !notebook_id
    ? selectByName(title, session, activity)
    : session.select({ notebook_id, title }, activity));
  const apps = await session.send('check_apps', {}, activity).catch(() => undefined);
  const selection = { ...selected, warning: apps?.has_drive ? DRIVE_CONNECTED : undefined };
  if (!save_for_project) return { ...selection, project_saved: false };
  const project = await session.client.project();
  const earlier = project && readBinding(project).binding?.notebook_id;
  const problem = project
    ? saveBinding(project, selection.notebook_id, selection.title)
    : 'This client has no project folder; --project gives it one.';
  return {
    ...selection,
    project_saved: !problem,
    project_problem: problem,
    project_replaced: (!problem && Boolean(earlier) && earlier !== selection.notebook_id) || undefined,
  };
};
