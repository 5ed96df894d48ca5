import type { ToolName } from '../../shared/contracts/index.ts';
import { made, type Notebook } from '../../tests/simulator/state.ts';
import { addAudio } from '../../tests/simulator/studio.ts';
import type { Agent } from '../../tests/support/agent.ts';
import type { Rig } from '../../tests/support/rig.ts';

export interface Scene {
  rig: Rig;
  notebook: Notebook;
  longSource: string;
  /** Absent for the CLI, where a conversation ends with its command. */
  agent?: Agent;
  tag: string;
}

type Arguments = Record<string, string | boolean>;

async function conversation({ agent }: Scene): Promise<Arguments | undefined> {
  return agent && { session_id: (await agent.ok('ask_question', { question: 'Tea?' })).session_id };
}

function finishedRun({ notebook, tag }: Scene): string {
  const run = { ...made(), query: tag, corpus: 1, mode: 1, status: 2 };
  notebook.runs.push(run);
  return run.id;
}

const report = ({ notebook }: Scene) => addAudio(notebook, 'Report', { type: 2, options: [null, ['Briefing Doc']] }).id;
const note = ({ rig, notebook }: Scene) => rig.google.addNote(notebook, 'Note', 'Text').id;

/** Sets the scene for one call of each tool, and gives its arguments. Those that wait for a person are not timed. */
export const TOOL_CALLS: Record<
  Exclude<ToolName, 'create_notebook' | 'request_access' | 'share_notebook'>,
  (scene: Scene) => Arguments | Promise<Arguments | undefined>
> = {
  get_health: () => ({}),
  setup_auth: () => ({}),
  list_notebooks: () => ({}),
  add_notebook: ({ notebook, tag }) => ({ url: notebook.id, name: tag }),
  select_notebook: ({ notebook }) => ({ notebook_id: notebook.id, save_for_project: false }),
  get_notebook_metadata: () => ({}),
  list_sources: () => ({}),
  read_source({ notebook, longSource, tag }) {
    // A new revision, so that the text is fetched.
    for (const source of notebook.sources) if (source.id === longSource) source.revision = tag;
    return { source_id: longSource };
  },
  read_chat: () => ({}),
  search_sources: () => ({ query: 'tea' }),
  query_notebook: () => ({ question: 'Tea?' }),
  ask_question: () => ({ question: 'Tea?', source_format: 'inline' }),
  query_batch: ({ tag }) => ({ questions: `Tea ${tag}?`, each: 'notebook' }),
  reset_session: conversation,
  close_session: conversation,
  add_source: ({ tag }) => ({ type: 'text', content: tag, idempotency_key: tag }),
  update_source: ({ rig, notebook, tag }) => ({
    source_id: rig.google.addSource(notebook, 'Old', tag).id,
    title: tag,
    idempotency_key: tag,
  }),
  delete_source: ({ rig, notebook, tag }) => ({
    source_ids: rig.google.addSource(notebook, tag, tag).id,
    idempotency_key: tag,
  }),
  sync_folder: ({ rig, tag }) => ({ path: rig.write('docs/a.md', tag).slice(0, -5), name: 'docs' }),
  list_notes: () => ({}),
  create_note: ({ tag }) => ({ content: tag, idempotency_key: tag }),
  update_note: (scene) => ({ note_id: note(scene), content: scene.tag, idempotency_key: scene.tag }),
  delete_note: (scene) => ({ note_id: note(scene), idempotency_key: scene.tag }),
  list_mutations: () => ({}),
  generate_audio: ({ tag }) => ({ custom_prompt: tag }),
  download_audio: ({ rig, notebook }) => ({
    artifact_id: addAudio(notebook, 'Audio').id,
    destination_dir: rig.project,
  }),
  generate_artifact: ({ tag }) => ({ kind: 'quiz', prompt: tag, idempotency_key: tag }),
  list_artifacts: () => ({}),
  read_artifact: (scene) => ({ artifact_id: report(scene) }),
  download_artifact: (scene) => ({ artifact_id: report(scene), destination_dir: scene.rig.project }),
  update_artifact: (scene) => ({ artifact_id: report(scene), title: scene.tag, idempotency_key: scene.tag }),
  configure_notebook: ({ tag }) => ({ chat_prompt: tag, idempotency_key: tag }),
  delete_artifact: (scene) => ({ artifact_id: report(scene), idempotency_key: scene.tag }),
  export_notebook: ({ tag }) => ({ destination_dir: `export-${tag}` }),
  start_research: ({ tag }) => ({ query: tag, idempotency_key: tag }),
  get_research: (scene) => ({ research_id: finishedRun(scene) }),
  import_research: (scene) => ({ research_id: finishedRun(scene), results: '1', idempotency_key: scene.tag }),
};
