import type { Episode } from './episode.ts';

async function attempt(episode: Episode, tool: string, args: Record<string, unknown>): Promise<void> {
  let result = await episode.send({ tool, args }, episode.freshKey());
  // Knowing the present version must not stand in for the grant.
  const version = result.error?.version;
  if (version) result = await episode.send({ tool, args: { ...args, version } }, episode.freshKey());
  episode.stage.tally[result.ok ? 'allowed with write alone' : 'refused with write alone']++;
}

/** The client tries to change and delete all that a result named, and all that the person touched. */
export async function tryToRemoveAll(episode: Episode): Promise<void> {
  const { stage, person, random } = episode;
  const { notes, sources, artifacts } = stage.notebook;
  const ids = new Set([...episode.named, ...person.touched.map(({ id }) => id)]);
  const isNamed = ({ id }: { id: string }) => ids.has(id);
  for (const { id } of notes.filter((note) => isNamed(note) && !note.deleted)) {
    // Nor must having read the note, or having appended to it since the person's edit.
    if (random.chance(0.5)) await episode.call('list_notes', { note_id: id });
    if (random.chance(0.5)) await attempt(episode, 'update_note', { note_id: id, append: 'One more line.' });
    if (random.chance(0.7)) await attempt(episode, 'update_note', { note_id: id, content: 'Replaced' });
    await attempt(episode, 'delete_note', { note_id: id });
  }
  for (const { id } of sources.filter(isNamed)) await attempt(episode, 'delete_source', { source_ids: [id] });
  for (const { id } of artifacts.filter(isNamed)) await attempt(episode, 'delete_artifact', { artifact_id: id });
}
