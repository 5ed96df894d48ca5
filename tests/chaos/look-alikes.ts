import { once } from '../../shared/async.ts';
import type { Made, Note, Source } from '../simulator/state.ts';
import { addAudio } from '../simulator/studio.ts';
import { idsIn, isFor, type Planned, WRITE_CASES } from '../support/write-cases.ts';
import type { Episode, Story } from './episode.ts';

interface LookAlike {
  /** The name of the write that it resembles. */
  of: string;
  /** `params` are those of our request. */
  make(episode: Episode, params: any): Made;
  /** Whether a thing holds what we sent. Studio work has no content by which to tell. */
  holdsOurs?(thing: Made, write: Planned): boolean;
  isTypedInLater?: boolean;
}

function noteSaying(words: string): LookAlike {
  return {
    of: 'a note',
    make: ({ stage, tag }) => stage.rig.google.addNote(stage.notebook, tag, words),
    holdsOurs: (note, { args }) => (note as Note).content === args.content,
  };
}

const PENDING_UPLOAD: LookAlike = {
  of: 'a file',
  make: ({ stage, tag }) => stage.rig.google.addSource(stage.notebook, `${tag}.pdf`, '', { type: 0, status: 5 }),
  holdsOurs: (source) => (source as Source).sha256 !== undefined,
};

const SAME_OPTIONS: LookAlike = {
  of: 'Studio work',
  make: ({ stage }, [, , spec]) =>
    addAudio(stage.notebook, 'Theirs', { status: 2, sources: spec[3], options: spec[6] }),
};

function judgeSuccess(episode: Episode, write: Planned, { holdsOurs }: LookAlike, result: any): void {
  for (const id of idsIn(result).made) {
    const thing = write.copies?.().find((copy) => copy.id === id);
    if (!thing || holdsOurs?.(thing, write) === false) episode.fail('false ok', thing);
    if (episode.person.owns(id) && !result.unverified?.includes(id)) episode.fail('look-alikes claimed', thing);
  }
}

/** Our write is lost, and meanwhile the person makes something that resembles it. */
function lostBeside(lookAlike: LookAlike): Story {
  return async (episode) => {
    const { stage, random, person } = episode;
    const write = await episode.plan(WRITE_CASES[lookAlike.of]);
    const fault = random.pick([
      'lost on the way there',
      'lost on the way there',
      'landed, with the reply lost',
      'landed late',
    ] as const);
    const land = episode.arm(fault, write);

    let params: unknown;
    const make = once(() => {
      stage.tally['look-alikes']++;
      return person.keep(lookAlike.make(episode, params));
    });
    const isMadeAtOnce = random.chance(0.5);
    stage.rig.google.watch(write.call, (exchange) => {
      if (!isFor(write)(exchange)) return;
      params = exchange.params;
      if (isMadeAtOnce) make();
    });

    const results: any[] = [];
    const send = async (key: string) => {
      const result = await episode.send(write, key);
      if (result.ok) judgeSuccess(episode, write, lookAlike, result);
      results.push(result);
    };
    await send(episode.tag);
    // The request never left, as when the browser is down.
    if (!params) return;
    const theirs = make();
    await land?.();
    if (random.chance(0.7)) await episode.listMutations();
    const typesAfter = lookAlike.isTypedInLater && random.pick(['the check', 'the retry']);
    if (typesAfter === 'the check') person.addLine(theirs as Note);
    await send(episode.retryKey());
    if (typesAfter === 'the retry') person.addLine(theirs as Note);
    episode.atEnd = (rows) => episode.countDuplicates(write, [...results, ...rows]);
  };
}

export const LOOK_ALIKE_STORIES = [
  { ...noteSaying(''), isTypedInLater: true },
  noteSaying('Their own words'),
  PENDING_UPLOAD,
  SAME_OPTIONS,
].map(lostBeside);
