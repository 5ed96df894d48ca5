import type { ToolName } from '../../../shared/contracts/index.ts';
import { TOOLS } from '../../../shared/contracts/index.ts';
import { NotebookId } from '../../../shared/notebook-link.ts';
import type { Activity, Fields } from '../../../shared/rpc.ts';
import type { Session } from '../session/session.ts';
import { allowedNotebooks } from './choose.ts';
import { idByAlias } from './names.ts';

// Prompts that were written for notebooklm-mcp name its tools and arguments.

export const REPLACED_TOOLS = new Map([
  ['update_notebook', 'add_notebook, with the fields to change'],
  ['get_notebook', 'list_notebooks or get_notebook_metadata'],
  ['search_notebooks', 'list_notebooks, with query'],
  ['remove_notebook', "a click on the extension's notebooks page"],
  ['get_library_stats', 'list_notebooks, whose total counts them'],
  ['list_sessions', 'the session_id that each answer gives'],
  ['re_auth', 'setup_auth'],
  ['cleanup_data', 'the command "uninstall"'],
  ['get_audio_status', 'list_artifacts'],
]);

/** They steered its browser, or named the tab that a call ran in. */
const WITHOUT_MEANING = ['show_browser', 'browser_options', 'session_id'];

/** A notebook that they name is only ever a check against the lock, or what select_notebook is asked for. */
export async function inOurWords(name: ToolName, given: Fields, session: Session, activity: Activity): Promise<Fields> {
  const { shape } = TOOLS[name].input;
  const args = Object.fromEntries(
    Object.entries(given).filter(([key]) => key in shape || !WITHOUT_MEANING.includes(key)),
  );
  if (!('notebook_id' in shape)) return args;
  const { notebook_url, ...rest } = args;
  if (name === 'select_notebook' && 'id' in rest) {
    rest.notebook_id ??= rest.id;
    delete rest.id;
  }
  const named = notebook_url || rest.notebook_id;
  if (typeof named !== 'string' || !named.trim()) return rest;
  const isName = !notebook_url && !named.includes('://') && !NotebookId.safeParse(named).success;
  if (!isName) return { ...rest, notebook_id: named };
  if (name === 'select_notebook') return { ...rest, notebook_id: undefined, title: rest.title ?? named };
  const allowed = await allowedNotebooks(session, activity).catch(() => undefined);
  return { ...rest, notebook_id: idByAlias(allowed?.notebooks ?? [], named) ?? named };
}
