import { clock } from '../simulator/state.ts';
import type { Agent } from '../support/agent.ts';
import { ALL_GRANTS, ME, type Rig, WORK } from '../support/rig.ts';
import { whileApproving } from '../support/unlisted-writes.ts';
import { anyWrite } from './any-write.ts';
import { EDIT_STORIES } from './edits.ts';
import { Episode, type Stage, type Story } from './episode.ts';
import { LOOK_ALIKE_STORIES } from './look-alikes.ts';
import { RETRY_STORIES } from './retries.ts';
import { emptyTally, type Tally } from './tally.ts';
import { Upsets } from './upsets.ts';
import { tryToRemoveAll } from './write-alone.ts';

const WRITES_PER_ROUND = 100;
/** Longer than the bridge takes an identical write for a retry of one that it returned. */
const MUCH_LATER_MS = 16 * 60_000;
const STORIES = [...LOOK_ALIKE_STORIES, ...EDIT_STORIES, ...RETRY_STORIES];
/** Google's calls that change something. */
const WRITE_CALLS = 'CYK0Xb cYAfTb AH0mwd izAoDd o4cbdc tGMBJ R7cb6c V5N4be Ljjv0c LBwxtb CCqFvf'.split(' ');

/** Some clients and a person in one notebook. */
class Party {
  readonly episodes: Episode[] = [];
  readonly #waiting: { tag: string; story: Story }[] = [];

  constructor(
    readonly stage: Stage,
    private readonly agents: Agent[],
  ) {}

  add(tag: string, story: Story): void {
    this.#waiting.push({ tag, story });
  }

  async play(): Promise<void> {
    const playAll = async (agent: Agent) => {
      for (let next = this.#waiting.shift(); next; next = this.#waiting.shift()) {
        const episode = new Episode(this.stage, agent, next.tag);
        this.episodes.push(episode);
        this.stage.tally.writes++;
        await next.story(episode);
      }
    };
    await Promise.all(this.agents.map(playAll));
  }

  async judge(): Promise<void> {
    for (const episode of this.episodes) await episode.landLast?.();
    const rows = (await this.agents[0]!.pages('list_mutations')).flatMap(({ mutations }) => mutations);
    for (const episode of this.episodes) {
      const own = episode.ownRows(rows);
      await episode.atEnd?.(own);
    }
  }

  async countLosses(): Promise<void> {
    for (const episode of this.episodes) {
      if (this.stage.hasWriteAlone) await tryToRemoveAll(episode);
      const { things, edits } = episode.person.losses();
      const alone = this.stage.hasWriteAlone ? 'lost through write alone' : undefined;
      for (const thing of things) episode.fail(alone ?? "other people's content lost", thing);
      for (const note of edits) episode.fail(alone ?? 'edits overwritten', note);
    }
  }
}

/** Grants go by notebook, so three clients with every grant share one, and the client with `write` alone has another. */
async function gather(rig: Rig, tally: Tally, upsets: Upsets): Promise<[Party, Party]> {
  const [shared, apart] = [rig.notebook(), rig.notebook()];
  rig.allow([
    { id: shared.id, account: ME, allow: ALL_GRANTS },
    { id: apart.id, account: ME, allow: ['write'] },
  ]);
  const party = async (notebook: Stage['notebook'], clients: number) => {
    notebook.members.push(WORK);
    const agents = await Promise.all(Array.from({ length: clients }, () => rig.agentOn(notebook)));
    return new Party({ rig, notebook, tally, upsets, hasWriteAlone: notebook === apart }, agents);
  };
  return Promise.all([party(shared, 3), party(apart, 1)]);
}

async function round(rig: Rig, tally: Tally, tags: string[]): Promise<void> {
  const upsets = new Upsets(rig);
  upsets.swapAccounts();
  const parties = await gather(rig, tally, upsets);
  const [trusted, limited] = parties;
  // Stories are dealt in turn, so that even one round plays each of them in both notebooks.
  for (const [index, tag] of tags.entries()) {
    const story = STORIES[Math.floor((tally.writes + index) / 5) % STORIES.length]!;
    if (index % 5 === 0) limited.add(tag, story);
    else trusted.add(tag, index % 5 === 1 ? story : anyWrite);
  }
  await whileApproving(rig.browser, async () => {
    await Promise.all(parties.map((party) => party.play()));
    await upsets.over();
    for (const party of parties) await party.judge();
  });

  clock.aheadMs += MUCH_LATER_MS;
  for (const episode of parties.flatMap(({ episodes }) => episodes)) {
    episode.log('16 minutes pass');
    await episode.muchLater?.();
  }
  // A fault that never struck would otherwise shield the person from the last attempts.
  rig.google.clearFaults();
  for (const party of parties) await party.countLosses();
  tally['in the wrong account'] += rig.google.log.filter(
    ({ call, account }) => WRITE_CALLS.includes(call) && account !== ME,
  ).length;
  await rig.closeAgents();
  rig.google.log = [];
}

/**
 * The seed fixes each write, its fault and its retries. How the clients interleave is up to the machine.
 * A check that fails prints the history of its write.
 */
export async function chaos(rig: Rig, writes: number, seed: string, onRound?: (tally: Tally) => void): Promise<Tally> {
  const tally = emptyTally();
  const tags = Array.from({ length: writes }, (_, index) => `w${seed}x${index}x`);
  rig.google.signIn('first', [ME, WORK]);
  while (tags.length) {
    await round(rig, tally, tags.splice(0, WRITES_PER_ROUND));
    onRound?.(tally);
  }
  return tally;
}
