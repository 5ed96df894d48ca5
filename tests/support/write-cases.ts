import { createHash } from 'node:crypto';
import type { Exchange } from '../simulator/exchange.ts';
import { resultsOf } from '../simulator/research.ts';
import { addLabel, editedInDrive } from '../simulator/source-upkeep.ts';
import { type Made, made, type Notebook, type Source } from '../simulator/state.ts';
import { addArtifact, addAudio } from '../simulator/studio.ts';
import type { Rig } from './rig.ts';

/** One write, ready to be made, and the way to find it in the simulator afterwards. */
export interface Planned {
  tool: string;
  args: Record<string, unknown>;
  /** Google's call that makes it, and text in its params that no other write has. */
  call: string;
  mark: string;
  /** A creation has these: all that looks like it, finished or not. */
  copies?(): Made[];
  /** A creation is there whole, or a change has been made. */
  hasLanded(): boolean;
  /** Someone else adds the very same item. */
  imitate?(): Made;
  /** For a write whose result has a shape of its own. */
  idsIn?: typeof idsIn;
}

export type Plan = (rig: Rig, notebook: Notebook, tag: string) => Promise<Planned> | Planned;

export function isFor({ mark }: Pick<Planned, 'mark'>): (exchange: Exchange) => boolean {
  return ({ params }) => JSON.stringify(params).includes(mark);
}

function creation(rest: Omit<Planned, 'hasLanded'> & { copies(): Made[] }): Planned {
  return { hasLanded: () => rest.copies().length > 0, ...rest };
}

function sourcePlan(
  type: string,
  describe: (tag: string) => { content: string; mark: string; like: Partial<Source> },
): Plan {
  return ({ google }, notebook, tag) => {
    const { content, mark, like } = describe(tag);
    const isLike = (source: any) => Object.entries(like).every(([key, value]) => source[key] === value);
    return creation({
      tool: 'add_source',
      args: { type, content, title: like.title },
      call: 'izAoDd',
      mark,
      copies: () => notebook.sources.filter(isLike),
      imitate: () => google.addSource(notebook, 'Theirs', content, like),
    });
  };
}

const digestOf = (text: string) => createHash('sha256').update(text).digest('hex');

export const WRITE_CASES: Record<string, Plan> = {
  async 'a saved answer'(rig, notebook, tag) {
    const asker = await rig.agentOn(notebook);
    const { answer_id } = await asker.ok('ask_question', { question: tag, source_ids: [notebook.sources[0]!.id] });
    await asker.client.close();
    return creation({
      tool: 'create_note',
      args: { answer_id },
      call: 'CYK0Xb',
      mark: tag,
      copies: () =>
        notebook.notes.filter(
          ({ isSavedAnswer, content, deleted }) => isSavedAnswer && content.includes(tag) && !deleted,
        ),
    });
  },
  'a note': ({ google }, notebook, tag) =>
    creation({
      tool: 'create_note',
      args: { title: tag, content: `Text of ${tag}` },
      call: 'CYK0Xb',
      mark: tag,
      copies: () => notebook.notes.filter(({ title, deleted }) => title === tag && !deleted),
      imitate: () => google.addNote(notebook, tag, `Text of ${tag}`),
    }),
  'a text source': sourcePlan('text', (tag) => ({ content: `Text of ${tag}`, mark: tag, like: { title: tag } })),
  'a URL': sourcePlan('url', (tag) => {
    const url = `https://example.com/${tag}`;
    return { content: url, mark: tag, like: { url, type: 5 } };
  }),
  'a video': sourcePlan('url', (tag) => {
    const videoId = digestOf(tag).slice(0, 11);
    return { content: `https://youtu.be/${videoId}`, mark: videoId, like: { videoId, type: 9 } };
  }),
  'a Drive link': sourcePlan('drive', (tag) => {
    const driveId = digestOf(tag).slice(0, 30);
    return { content: `https://docs.google.com/document/d/${driveId}/edit`, mark: driveId, like: { driveId, type: 1 } };
  }),
  'a file'(rig, notebook, tag) {
    const [name, bytes] = [`${tag}.pdf`, `%PDF ${tag}`.repeat(10_000)];
    rig.write(name, bytes);
    const copies = () => notebook.sources.filter(({ title }) => title === name);
    return {
      tool: 'add_source',
      args: { type: 'file', content: name },
      call: 'o4cbdc',
      mark: tag,
      copies,
      hasLanded: () => copies().some(({ sha256 }) => sha256 === digestOf(bytes)),
      imitate: () => rig.google.addSource(notebook, name, 'Their file', { type: 3 }),
    };
  },
  'Studio work'(_rig, notebook, tag) {
    notebook.holdsWork = true;
    const copies = () => notebook.artifacts.filter(({ options }) => JSON.stringify(options).includes(tag));
    return creation({
      tool: 'generate_artifact',
      args: { kind: 'audio', prompt: tag, source_ids: [notebook.sources[0]!.id] },
      call: 'R7cb6c',
      mark: tag,
      copies,
    });
  },
  'a research run'(_rig, notebook, tag) {
    notebook.holdsWork = true;
    return creation({
      tool: 'start_research',
      args: { query: tag, wait_until_ready: false },
      call: 'Ljjv0c',
      mark: tag,
      copies: () => notebook.runs.filter(({ query }) => query === tag),
    });
  },
  'an import of research'({ google }, notebook, tag) {
    const run = { ...made(), query: `of-${tag}`, corpus: 1, mode: 1, status: 2 };
    notebook.runs.push(run);
    const url = String(resultsOf(run)[0]?.[0]);
    return creation({
      tool: 'import_research',
      args: { research_id: run.id, results: [1] },
      call: 'LBwxtb',
      mark: tag,
      copies: () => notebook.sources.filter((source) => source.url === url),
      imitate: () => google.addSource(notebook, 'Theirs', 'Text', { url, type: 5 }),
    });
  },
  'a revision of Studio work'(_rig, notebook, tag) {
    notebook.holdsWork = true;
    const deck = addArtifact(notebook, tag, 8);
    return creation({
      tool: 'update_artifact',
      args: { artifact_id: deck.id, slide_edits: [`2: ${tag}`] },
      call: 'KmcKPe',
      mark: deck.id,
      copies: () => notebook.artifacts.filter(({ revises }) => revises === deck.id),
    });
  },
  'a rename of an artifact'(_rig, notebook, tag) {
    const artifact = addAudio(notebook, 'Old');
    const args = { artifact_id: artifact.id, title: tag };
    return {
      tool: 'update_artifact',
      args,
      call: 'rc3d8d',
      mark: artifact.id,
      hasLanded: () => artifact.title === tag,
    };
  },
  'a retry of an artifact'(_rig, notebook, tag) {
    const artifact = addAudio(notebook, tag, { status: 4 });
    const args = { artifact_id: artifact.id, retry: true };
    return { tool: 'update_artifact', args, call: 'Rytqqe', mark: artifact.id, hasLanded: () => artifact.status !== 4 };
  },
  'a deletion of an artifact'(_rig, notebook, tag) {
    const artifact = addAudio(notebook, tag);
    return {
      tool: 'delete_artifact',
      args: { artifact_id: artifact.id },
      call: 'V5N4be',
      mark: artifact.id,
      hasLanded: () => !notebook.artifacts.includes(artifact),
    };
  },
  'an update of a note'({ google }, notebook, tag) {
    const note = google.addNote(notebook, tag, 'Old');
    const args = { note_id: note.id, content: `New ${tag}` };
    return { tool: 'update_note', args, call: 'cYAfTb', mark: note.id, hasLanded: () => note.content === args.content };
  },
  'an append to a note'({ google }, notebook, tag) {
    const note = google.addNote(notebook, tag, 'Old');
    const hasLanded = () => note.content === `Old\nMore ${tag}`;
    return {
      tool: 'update_note',
      args: { note_id: note.id, append: `More ${tag}` },
      call: 'cYAfTb',
      mark: note.id,
      hasLanded,
    };
  },
  'a deletion of a note'({ google }, notebook, tag) {
    const note = google.addNote(notebook, tag, 'Old');
    return {
      tool: 'delete_note',
      args: { note_id: note.id },
      call: 'AH0mwd',
      mark: note.id,
      hasLanded: () => note.deleted === true,
    };
  },
  'a rename of a source'({ google }, notebook, tag) {
    const source = google.addSource(notebook, `Old ${tag}`, 'Text');
    const args = { source_id: source.id, title: tag };
    return { tool: 'update_source', args, call: 'b7Wfje', mark: source.id, hasLanded: () => source.title === tag };
  },
  'a label on a source'({ google }, notebook, tag) {
    const source = google.addSource(notebook, tag, 'Text');
    const label = addLabel(notebook, tag);
    const args = { source_id: source.id, labels: [tag] };
    return {
      tool: 'update_source',
      args,
      call: 'le8sX',
      mark: source.id,
      hasLanded: () => label.sourceIds.includes(source.id),
    };
  },
  'a refresh of a Drive source'({ google }, notebook, tag) {
    const source = google.addSource(notebook, tag, 'Old', { type: 1, driveId: digestOf(`stale ${tag}`).slice(0, 30) });
    editedInDrive.set(source, 'New');
    const args = { source_id: source.id, refresh: true };
    return { tool: 'update_source', args, call: 'FLmJqe', mark: source.id, hasLanded: () => source.text === 'New' };
  },
  'a deletion of a source'({ google }, notebook, tag) {
    const source = google.addSource(notebook, tag, 'Old');
    const hasLanded = () => !notebook.sources.includes(source);
    return { tool: 'delete_source', args: { source_ids: [source.id] }, call: 'tGMBJ', mark: source.id, hasLanded };
  },
};

/** A notebook has one of each, so these cannot share a notebook as the writes of a chaos run do. */
export const SETTINGS_CASES: Record<string, Plan> = {
  'a rename of the notebook': (_rig, notebook, tag) => ({
    tool: 'configure_notebook',
    args: { title: tag },
    call: 's0tc2d',
    mark: tag,
    hasLanded: () => notebook.title === tag,
  }),
  "the chat's settings": (_rig, notebook, tag) => ({
    tool: 'configure_notebook',
    args: { chat_prompt: tag, answer_length: 'longer' },
    call: 's0tc2d',
    mark: tag,
    hasLanded: () => `${notebook.chatSettings}` === `2,${tag},4`,
  }),
};

/** The ids that a result names as made, and those that it reports as possible duplicates. */
export function idsIn(result: any): { made: string[]; reported: string[] } {
  const ids = [
    result.note_id,
    result.artifact_id,
    result.research_id,
    ...(result.sources ?? []).map(({ id }: Made) => id),
  ];
  return { made: ids.filter(Boolean), reported: result.possible_duplicates ?? [] };
}
