import type { ServerTool, ToolName } from '../../shared/contracts/index.ts';
import { get_health } from './account/health.ts';
import { setup_auth } from './account/setup-auth.ts';
import { query_batch } from './batch/query-batch.ts';
import { ask_question, close_session, query_notebook, reset_session } from './chat/ask.ts';
import { export_notebook } from './export/export-notebook.ts';
import { request_access } from './notebooks/access.ts';
import { add_notebook } from './notebooks/add-notebook.ts';
import { list_notebooks, select_notebook } from './notebooks/choose.ts';
import { create_notebook } from './notebooks/create.ts';
import { delete_note, update_note } from './notes/versions.ts';
import type { ServerPart } from './session/part.ts';
import { add_source } from './sources/add-source.ts';
import { search_sources } from './sources/search.ts';
import { download_artifact, download_audio, generate_audio } from './studio/artifacts.ts';
import { sync_folder } from './sync/sync-folder.ts';

export const SERVER_PARTS: { [Name in ToolName]?: ServerPart<Name> } & { [Name in ServerTool]: ServerPart<Name> } = {
  get_health,
  list_notebooks,
  select_notebook,
  request_access,
  add_source,
  update_note,
  delete_note,
  setup_auth,
  add_notebook,
  search_sources,
  query_notebook,
  ask_question,
  query_batch,
  reset_session,
  close_session,
  generate_audio,
  download_audio,
  download_artifact,
  sync_folder,
  export_notebook,
  create_notebook,
};
