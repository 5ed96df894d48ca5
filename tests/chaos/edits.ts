import type { Note } from '../simulator/state.ts';
import { isFor, type Planned, WRITE_CASES } from '../support/write-cases.ts';
import type { Episode, Story } from './episode.ts';

const OUR_LINE = 'Our line.';

const timesIn = ({ content }: Note) => content.split(OUR_LINE).length - 1;

function edit({ stage, person }: Episode, note: Note): void {
  stage.tally['edits by the person']++;
  person.addLine(note);
}

async function noteOfOurs(episode: Episode): Promise<{ write: Planned; note?: Note }> {
  const write = await episode.plan(WRITE_CASES['a note']);
  const { note_id } = await episode.send(write, episode.tag);
  return { write, note: episode.stage.notebook.notes.find(({ id }) => id === note_id) };
}

async function anyNote(episode: Episode): Promise<Note | undefined> {
  const { stage, random, tag } = episode;
  if (stage.hasWriteAlone || random.chance(0.5)) return (await noteOfOurs(episode)).note;
  return stage.rig.google.addNote(stage.notebook, tag, 'Old');
}

async function read(episode: Episode, { id }: Note): Promise<{ content: string; version?: string } | undefined> {
  return (await episode.call('list_notes', { note_id: id })).notes?.[0];
}

/**
 * Google has no conditional update, so nothing can save an edit made between our last look and our request's
 * landing. The person edits at any other time.
 */
function disturbUpdate(episode: Episode, note: Note): undefined | (() => Promise<unknown>) {
  const { stage, random } = episode;
  const update = { tool: 'update_note', args: {}, call: 'cYAfTb', mark: note.id, hasLanded: () => timesIn(note) > 0 };
  if (random.chance(0.3)) return undefined;
  if (random.chance(0.5))
    return episode.arm(random.pick(['lost on the way there', 'landed, with HTTP 503', 'landed late'] as const), update);
  stage.tally.faults++;
  const lands = random.chance(0.6);
  episode.log(`armed: ${lands ? 'landed' : 'lost'}, and the person edits before we hear`);
  stage.rig.google.on(
    update.call,
    async (exchange) => {
      if (lands) await exchange.apply();
      edit(episode, note);
      exchange.drop();
    },
    { when: isFor(update) },
  );
  return undefined;
}

/** The agent reads a note, adds a line and writes it all back. After CONFLICT it reads again. */
const readModifyWrite: Story = async (episode) => {
  const { random } = episode;
  const note = await anyNote(episode);
  let seen = note && (await read(episode, note));
  if (!note) return;
  const givesVersion = random.chance(0.5);
  if (random.chance(0.7)) edit(episode, note);
  const land = disturbUpdate(episode, note);
  let key = episode.freshKey();
  for (let tries = 0; tries < 3 && seen && !seen.content.includes(OUR_LINE); tries++) {
    const version = givesVersion ? seen.version : undefined;
    const args = { note_id: note.id, content: `${seen.content}\n${OUR_LINE}`, version };
    const result = await episode.send({ tool: 'update_note', args }, key);
    if (result.ok && !timesIn(note)) episode.fail('false ok', note);
    await land?.();
    if (result.ok) return;
    const isConflict = result.error.code === 'CONFLICT';
    if (isConflict) seen = await read(episode, note);
    key = isConflict ? episode.freshKey() : episode.retryKey();
  }
};

/** The agent deletes a note on the strength of a read that the person's edit has outdated. */
const readThenDelete: Story = async (episode) => {
  const note = await anyNote(episode);
  const seen = note && (await read(episode, note));
  if (!note || !seen) return;
  edit(episode, note);
  const args = { note_id: note.id, version: episode.random.chance(0.5) ? seen.version : undefined };
  await episode.send({ tool: 'delete_note', args }, episode.freshKey());
};

/** The agent appends, and retries whatever it hears, while the person types in the same note. */
const append: Story = async (episode) => {
  const { stage, random } = episode;
  const note = await anyNote(episode);
  if (!note) return;
  if (random.chance(0.5)) edit(episode, note);
  const land = disturbUpdate(episode, note);
  const write = { tool: 'update_note', args: { note_id: note.id, append: OUR_LINE } };
  for (let tries = 0; tries < 2; tries++) {
    const result = await episode.send(write, tries ? episode.retryKey() : episode.freshKey());
    if (result.ok && !timesIn(note)) episode.fail('false ok', note);
    await land?.();
    if (!tries && random.chance(0.5)) edit(episode, note);
  }
  episode.atEnd = () => {
    if (timesIn(note)) stage.tally.appends++;
    if (timesIn(note) > 1) episode.fail('appended twice', note);
  };
};

/** The person edits a note that the agent made, and the agent makes the same call again. */
const createAgain: Story = async (episode) => {
  const { write, note } = await noteOfOurs(episode);
  if (!note) return;
  edit(episode, note);
  const key = episode.retryKey();
  const result = await episode.send(write, key);
  const named = episode.stage.notebook.notes.find(({ id }) => id === result.note_id);
  const isTrue = key === episode.tag ? named === note && result.changed_since : named?.content === write.args.content;
  if (result.ok && !isTrue) episode.fail('false ok', named);
};

export const EDIT_STORIES = [readModifyWrite, readModifyWrite, readThenDelete, append, append, createAgain];
