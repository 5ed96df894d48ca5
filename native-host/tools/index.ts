import type { ServerTool, ToolName } from '../../shared/operations/index.ts';
import { add_notebook } from './add-notebook.ts';
import { add_source } from './add-source.ts';
import { ask_question, close_session, reset_session } from './conversation.ts';
import { get_health } from './health.ts';
import { create_notebook, list_notebooks, select_notebook } from './notebooks.ts';
import { delete_note, update_note } from './notes.ts';
import { setup_auth } from './setup-auth.ts';
import { download_artifact, download_audio, generate_audio } from './studio.ts';
import { sync_folder } from './sync-folder.ts';
import type { ServerPart } from './tool.ts';

export const SERVER_PARTS: { [Name in ToolName]?: ServerPart<Name> } & Record<ServerTool, unknown> = {
  get_health,
  list_notebooks,
  select_notebook,
  add_source,
  update_note,
  delete_note,
  setup_auth,
  add_notebook,
  ask_question,
  reset_session,
  close_session,
  generate_audio,
  download_audio,
  download_artifact,
  sync_folder,
  create_notebook,
};
