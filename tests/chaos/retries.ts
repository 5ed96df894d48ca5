import { idsIn, type Plan, type Planned, WRITE_CASES } from '../support/write-cases.ts';
import { type Episode, ours, type Story } from './episode.ts';

const keylessAudio: Plan = async (rig, notebook, tag) => {
  const write = await WRITE_CASES['Studio work']!(rig, notebook, tag);
  const args = { custom_prompt: tag, source_ids: write.args.source_ids, idempotency_key: undefined };
  return { ...write, tool: 'generate_audio', args };
};

/** A creation that the episode's grants allow: one of these names, or else one that needs `web` or `drive`. */
function planCreation(episode: Episode, ...names: string[]): Promise<Planned> {
  const allowed = episode.stage.hasWriteAlone ? names : [...names, 'a URL', 'a Drive link'];
  return episode.plan(WRITE_CASES[episode.random.pick(allowed)]);
}

function finishWork(episode: Episode, write: Planned): void {
  const { artifacts, runs } = episode.stage.notebook;
  episode.log('any work that it started finishes');
  for (const artifact of artifacts) if (ours(write).includes(artifact)) artifact.status = 3;
  for (const run of runs) if (ours(write).includes(run)) run.status = 2;
}

/** The write lands after the call gave up. The agent takes its time, and comes back with a fresh key or none. */
function patientRetry(plan: (episode: Episode) => Promise<Planned>, isLate: boolean): Story {
  return async (episode) => {
    const { stage, random } = episode;
    const write = await plan(episode);
    const land = episode.arm('landed late', write);
    const first = await episode.send(write, episode.tag);
    await land?.();
    // An upset kept the request from leaving, or had Chrome send it twice.
    if (first.ok || ours(write).length !== 1) return;
    if (random.chance(0.7)) await episode.listMutations();
    if (random.chance(0.7)) finishWork(episode, write);

    const retry = async () => {
      stage.tally[isLate ? 'late retries' : 'patient retries']++;
      const isCalm = stage.upsets.watch();
      const result = await episode.send(write, episode.freshKey());
      if (ours(write).length > 1) episode.fail('repeated by a retry', ours(write));
      else if (!result.ok && isCalm()) episode.fail('landed but not confirmed', ours(write));
    };
    if (isLate) episode.muchLater = retry;
    else await retry();
  };
}

const planAudio = (episode: Episode) => episode.plan(keylessAudio);

function planKeyed(episode: Episode): Promise<Planned> {
  const research = episode.stage.hasWriteAlone ? [] : ['a research run'];
  return planCreation(episode, 'a note', 'a text source', 'Studio work', ...research);
}

/** The person deletes what the agent made. The same key must not bring it back, and no `ok` may name it. */
const retryAfterDeletion: Story = async (episode) => {
  const { stage, person, tag } = episode;
  const write = await planCreation(episode, 'a note', 'a text source', 'a file', 'Studio work');
  const isCalm = stage.upsets.watch();
  const first = await episode.send(write, tag);
  // What the bridge never saw listed, it cannot tell from a listing that lags.
  if (!first.ok || !isCalm()) return;
  stage.tally['deletions by the person']++;
  for (const { id } of ours(write)) person.delete(id);
  for (const key of [tag, episode.freshKey()]) {
    const result = await episode.send(write, key);
    const isThere = (id: string) => ours(write).some((copy) => copy.id === id);
    if (result.ok && !(write.hasLanded() && idsIn(result).made.every(isThere))) episode.fail('false ok', ours(write));
    if (key === tag && ours(write).length) episode.fail('repeated by a retry', ours(write));
  }
};

/** Google turns the write away with HTTP 429. The retry must work, with no click. */
const retryAfterThrottle: Story = async (episode) => {
  const { stage } = episode;
  const write = await planCreation(episode, 'a note', 'a text source', 'a file', 'Studio work');
  const isCalm = stage.upsets.watch();
  episode.arm('throttled', write);
  const results = [await episode.send(write, episode.tag), await episode.send(write, episode.retryKey())];
  episode.atEnd = (rows) => episode.countDuplicates(write, [...results, ...rows]);
  if (!isCalm()) return;
  stage.tally.throttles++;
  if (!results[1].ok) episode.fail('frozen by a throttle', ours(write));
  else if (!write.hasLanded()) episode.fail('false ok', ours(write));
};

export const RETRY_STORIES = [
  patientRetry(planAudio, false),
  patientRetry(planAudio, true),
  patientRetry(planKeyed, false),
  patientRetry(planKeyed, true),
  retryAfterDeletion,
  retryAfterThrottle,
];
