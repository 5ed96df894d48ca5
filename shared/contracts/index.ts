import type * as z from 'zod';
import {
  check_lock,
  check_sources,
  end_session,
  get_health,
  probe_reads,
  reload_if_stale,
  setup_auth,
} from './account.ts';
import { ask_question, close_session, query_notebook, reset_session } from './chat.ts';
import type { Contract } from './contract.ts';
import { list_mutations, mark_returned } from './mutations.ts';
import {
  add_notebook,
  create_notebook,
  get_notebook_metadata,
  list_notebooks,
  request_notebooks,
  select_notebook,
} from './notebooks.ts';
import { create_note, delete_note, list_notes, update_note } from './notes.ts';
import { get_research, import_research, start_research } from './research.ts';
import { add_source, delete_source, list_sources, read_source, search_sources } from './sources.ts';
import {
  delete_artifact,
  download_artifact,
  download_audio,
  generate_artifact,
  generate_audio,
  list_artifacts,
  read_artifact,
} from './studio.ts';
import { check_sharing, sync_add, sync_folder, sync_headers, sync_list, sync_remove, sync_retitle } from './sync.ts';

/** What MCP clients and the CLI see, in the order in which it is listed. */
export const TOOLS = {
  get_health,
  setup_auth,
  list_notebooks,
  add_notebook,
  create_notebook,
  select_notebook,
  get_notebook_metadata,
  list_sources,
  read_source,
  search_sources,
  query_notebook,
  ask_question,
  reset_session,
  close_session,
  add_source,
  delete_source,
  sync_folder,
  list_notes,
  create_note,
  update_note,
  delete_note,
  list_mutations,
  generate_audio,
  download_audio,
  generate_artifact,
  list_artifacts,
  read_artifact,
  download_artifact,
  delete_artifact,
  start_research,
  get_research,
  import_research,
} satisfies Record<string, Contract>;

/** With the steps that a server takes on its own behalf. */
export const OPERATIONS = {
  ...TOOLS,
  check_lock,
  check_sources,
  mark_returned,
  end_session,
  reload_if_stale,
  probe_reads,
  request_notebooks,
  sync_list,
  sync_headers,
  sync_add,
  sync_retitle,
  sync_remove,
  check_sharing,
} satisfies Record<string, Contract>;

type Operations = typeof OPERATIONS;
export type ToolName = keyof typeof TOOLS;
export type OperationName = keyof Operations;
/** The server makes these out of other operations, so the worker has no handler for them. */
export type ServerTool =
  'add_notebook' | 'reset_session' | 'close_session' | 'generate_audio' | 'download_audio' | 'sync_folder';
export type ScopeOf<Name extends OperationName> = Operations[Name]['scope'];
export type Input<Name extends OperationName> = z.output<Operations[Name]['input']>;
type Wire<Name extends OperationName> = Operations[Name]['input']['shape'] &
  Operations[Name]['extra'] extends infer Shape extends z.ZodRawShape
  ? z.ZodObject<Shape>
  : never;
/** What a server sends, and what the worker has after parsing it. */
export type WireInput<Name extends OperationName> = z.input<Wire<Name>>;
export type WorkerInput<Name extends OperationName> = z.output<Wire<Name>>;

export function isKeyOf<Table extends object>(table: Table, name: string): name is keyof Table & string {
  return Object.hasOwn(table, name);
}

export function listedTools(coreOnly: boolean): ToolName[] {
  return (Object.keys(TOOLS) as ToolName[]).filter((name) => !coreOnly || TOOLS[name].core);
}

export type WorkerOperation = Exclude<OperationName, ServerTool>;
export type KindName =
  | 'note'
  | 'note-update'
  | 'note-append'
  | 'note-deletion'
  | 'source'
  | 'source-deletion'
  | 'source-rename'
  | 'artifact'
  | 'artifact-deletion'
  | 'research'
  | 'notebook';
