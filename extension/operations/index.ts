import type { OperationName, ServerTool } from '../../shared/operations/index.ts';
import { ask_question, query_notebook } from './ask.ts';
import type { Handler } from './context.ts';
import { create_notebook } from './create-notebook.ts';
import { delete_artifact, generate_artifact } from './generate-artifact.ts';
import { list_notebooks } from './list-notebooks.ts';
import { get_notebook_metadata } from './metadata.ts';
import { list_mutations, mark_returned } from './mutations.ts';
import { create_note, delete_note, list_notes, update_note } from './notes.ts';
import { probe_reads } from './probe.ts';
import { download_artifact, list_artifacts, read_artifact } from './read-artifacts.ts';
import { list_sources, read_source, search_sources } from './read-sources.ts';
import { request_notebooks } from './request-notebooks.ts';
import { get_research, import_research, start_research } from './research.ts';
import { select_notebook } from './select-notebook.ts';
import { check_lock, check_sources, end_session, get_health, reload_if_stale } from './session.ts';
import { setup_auth } from './sign-in.ts';
import { check_sharing, sync_add, sync_headers, sync_list, sync_remove, sync_retitle } from './sync.ts';
import { add_source, delete_source } from './write-sources.ts';

export const HANDLERS: { [Name in Exclude<OperationName, ServerTool>]: Handler<Name> } = {
  get_health,
  check_lock,
  check_sources,
  mark_returned,
  end_session,
  reload_if_stale,
  probe_reads,
  list_notebooks,
  select_notebook,
  get_notebook_metadata,
  list_sources,
  read_source,
  query_notebook,
  add_source,
  delete_source,
  list_notes,
  create_note,
  update_note,
  delete_note,
  list_mutations,
  setup_auth,
  request_notebooks,
  ask_question,
  generate_artifact,
  list_artifacts,
  read_artifact,
  download_artifact,
  delete_artifact,
  search_sources,
  create_notebook,
  start_research,
  get_research,
  import_research,
  sync_list,
  sync_headers,
  sync_add,
  sync_retitle,
  sync_remove,
  check_sharing,
};
