import type { OperationName } from '../../shared/contracts/index.ts';
import type { Fields } from '../../shared/rpc.ts';
import { counted, oneLine, shorten } from '../../shared/text.ts';

const QUOTED_CHARS = 200;

type Words = (input: Fields, result: Fields) => string;

function quoted(text: unknown): string {
  return `“${shorten(oneLine(String(text ?? '')), QUOTED_CHARS)}”`;
}

function count(list: unknown, noun: string): string {
  return Array.isArray(list) ? counted(list.length, noun) : `${noun}s`;
}

const asked: Words = ({ question }) => `Asked ${quoted(question)} of`;
const added: Words = (_input, { sources }) => `Added ${count(sources, 'source')} to`;
const title = ({ title }: Fields, result: Fields) =>
  (title ?? result.title) ? ` ${quoted(result.title ?? title)}` : '';

/** Each is followed by the notebook's title. */
const WORDS: { [Name in OperationName]?: Words } = {
  select_notebook: () => 'Opened',
  create_notebook: () => 'Created the notebook',
  request_access: ({ to }) => `Asked you for access (${to}), in`,
  get_notebook_metadata: () => 'Read the summary of',
  list_sources: () => 'Listed the sources of',
  read_source: (input, result) => `Read the source${title(input, result)} in`,
  search_sources: ({ query }) => `Searched for ${quoted(query)} in`,
  query_notebook: asked,
  ask_question: asked,
  ask_in_web_chat: ({ question }) => `Asked ${quoted(question)} in your own chat in`,
  read_chat: () => 'Read your own chat in',
  add_source: added,
  import_research: added,
  update_source: (input, result) => `${input.refresh ? 'Refreshed' : 'Changed'} the source${title(input, result)} in`,
  label_sources: ({ label }) => `Looked up the label ${quoted(label)} in`,
  delete_source: ({ source_ids }, { deleted }) => `Deleted ${count(deleted ?? source_ids, 'source')} from`,
  sync_add: ({ texts, upload }) => `Synced ${upload ? 'a document' : count(texts, 'source')} into`,
  sync_remove: ({ sources }) => `Removed ${count(sources, 'outdated synced source')} from`,
  list_notes: ({ note_id }) => `Read ${note_id ? 'a note' : 'the notes'} in`,
  create_note: (input, result) =>
    `${input.answer_id ? 'Saved an answer as the' : 'Added the'} note${title(input, result)} in`,
  update_note: ({ append }) => `${append ? 'Added to' : 'Changed'} a note in`,
  delete_note: () => 'Deleted a note from',
  generate_artifact: ({ kind }) => `Started Studio work (${String(kind).replaceAll('_', ' ')}) in`,
  list_artifacts: () => 'Listed the Studio work of',
  read_artifact: (input, result) => `Read the Studio work${title(input, result)} in`,
  download_artifact: (input, result) => `Saved the Studio work${title(input, result)} from`,
  update_artifact: ({ retry, slide_edits }) =>
    slide_edits ? 'Revised slides in' : `${retry ? 'Retried' : 'Renamed'} Studio work in`,
  configure_notebook: () => 'Changed the settings of',
  share_notebook: () => 'Asked you to change who can open',
  delete_artifact: () => 'Deleted Studio work from',
  start_research: ({ query }) => `Researched ${quoted(query)} for`,
};

/** An operation with no words of its own goes by its name. */
export function wordsFor(name: OperationName, input: Fields, result: Fields = {}): string {
  return WORDS[name]?.(input, result) ?? `Used “${name.replaceAll('_', ' ')}” on`;
}
