import { once } from '../../shared/async.ts';
import { FAULTS } from '../support/faults.ts';
import { UNLISTED_WRITES } from '../support/unlisted-writes.ts';
import { idsIn, isFor, type Planned, WRITE_CASES } from '../support/write-cases.ts';
import { type Episode, ours } from './episode.ts';

const oursLanded = (write: Planned) => write.hasLanded() && (!write.copies || ours(write).length > 0);

/** The person adds the very same item. */
function imitate({ stage, random, person }: Episode, write: Planned): void {
  stage.tally.imitated++;
  const add = once(() => person.keep(write.imitate!()));
  // Just before ours lands, or before we have looked.
  if (random.chance(0.7)) stage.rig.google.watch(write.call, (exchange) => isFor(write)(exchange) && add());
  else add();
}

async function judge(episode: Episode, write: Planned, results: any[], rows: any[]): Promise<void> {
  if (write.idsIn && oursLanded(write)) results.push(await episode.send(write, episode.keys.at(-1)!));
  const successes = results.filter(({ ok, counts }) => ok && !counts?.failed).map(write.idsIn ?? idsIn);
  const named = [...successes.flatMap(({ made }) => made), ...rows.flatMap(({ ids }) => ids ?? [])];
  const isConfirmed = successes.length > 0 || rows.some(({ state }) => state === 'CONFIRMED');
  const isUnknown =
    rows.some(({ state }) => state === 'UNKNOWN') || (write.idsIn && results.at(-1).error?.code === 'MUTATION_UNKNOWN');
  const copies = write.copies?.();
  episode.countDuplicates(write, [...results, ...rows]);
  episode.stage.tally[isConfirmed ? 'confirmed' : isUnknown ? 'left unknown' : 'refused']++;
  if (isConfirmed && (!write.hasLanded() || (copies && named.some((id) => !copies.some((copy) => copy.id === id)))))
    episode.fail('confirmed but absent', copies);
  if (!isConfirmed && oursLanded(write))
    episode.fail(isUnknown ? 'landed but not confirmed' : 'refused but present', copies);
}

async function attempt(episode: Episode, write: Planned, land?: () => Promise<unknown>): Promise<void> {
  const { random } = episode;
  const results: any[] = [];
  const landsBeforeRetry = random.chance(0.5);
  if (!landsBeforeRetry) episode.landLast = land;
  episode.atEnd = (rows) => judge(episode, write, results, rows);
  for (let tries = 0; tries < 3; tries++) {
    const result = await episode.send(write, tries ? episode.retryKey() : episode.tag);
    results.push(result);
    if (!result.ok && result.error.code !== 'MUTATION_UNKNOWN' && tries === 0 && oursLanded(write))
      episode.fail('refused but present', write.copies?.());
    if (landsBeforeRetry && tries === 0) await land?.();
    // Agents also retry after a success that they did not see, and sometimes give up.
    if (random.chance(result.ok ? 0.95 : 0.15)) break;
    if (random.chance(0.3)) await episode.listMutations();
  }
}

/** Any kind of write under any fault, retried at once. */
export async function anyWrite(episode: Episode): Promise<void> {
  const { stage, random, person, tag } = episode;
  const { rig, notebook, upsets } = stage;
  const write = await episode.plan(random.pick(Object.values({ ...WRITE_CASES, ...UNLISTED_WRITES })));
  if (write.imitate && random.chance(0.1)) imitate(episode, write);
  if (random.chance(0.2)) person.keep(rig.google.addNote(notebook, `Theirs ${tag}`, 'Their own words'));
  if (!random.chance(0.2)) return attempt(episode, write);

  if (random.chance(0.12)) {
    stage.tally.faults++;
    episode.log(`armed: ${upsets.arm(write, random)}`);
    return upsets.during(() => attempt(episode, write));
  }
  const names = Object.keys(FAULTS) as (keyof typeof FAULTS)[];
  const fault = random.pick(names.filter((name) => write.call === 'o4cbdc' || !name.includes('upload')));
  const land = episode.arm(fault, write);
  // Chrome re-sends when the connection dies, and every write shares that connection.
  return fault.startsWith('re-sent') ? upsets.during(() => attempt(episode, write)) : attempt(episode, write, land);
}
