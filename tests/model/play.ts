import { clock } from './clock.ts';
import { Google } from './google.ts';
import { type AgentStep, type History, type Outside, pick, type Step, type Trouble } from './history.ts';
import { Judge, TYPED } from './judge.ts';
import { Disk } from './memory-store.ts';
import { Notebook, nounOf, type Shape } from './notebook.ts';
import type { Wish } from './wishes.ts';
import { Worker } from './worker.ts';

class World {
  readonly notebook = new Notebook();
  readonly judge = new Judge(this.notebook);
  readonly google = new Google(this.notebook, this.judge);
  readonly disk = new Disk();
  /** What happened, for a failure's message. */
  readonly log: unknown[] = [];
  readonly answers: string[] = [];
  readonly #calls: { wish: Wish; key: string }[] = [];
  #worker: Worker | undefined;

  constructor(private readonly shapes: Shape[]) {}

  async take(step: Step): Promise<void> {
    this.log.push(step);
    this.#worker ??= await Worker.start(this.disk, this.google);
    const worker = this.#worker;
    if ('trouble' in step) await this.#agentActs(worker, step);
    else if ('which' in step) this.#othersAct(step);
    else if ('ms' in step) clock.pass(step.ms);
    else if (step.act === 'restart') this.#worker = undefined;
    else if (step.act === 'list_mutations') await worker.listMutations();
    else {
      await worker.releaseAll();
      for (const sent of this.google.late) sent.isGivenUp = true;
    }
    this.judge.checkClaims(this.disk.claims);
    this.judge.checkDuplicates();
  }

  async #agentActs(worker: Worker, { act, which, trouble }: AgentStep): Promise<void> {
    const earlier = act.startsWith('retry') ? pick(this.#calls, which) : undefined;
    const wish = earlier?.wish ?? this.#newWish(act, which);
    // The bridge makes a key for a call that has none, so the journal sees a keyless retry as one under a fresh key.
    const key = earlier && act === 'retry' ? earlier.key : `key ${this.#calls.length}`;
    if (wish) await this.#call(worker, wish, key, trouble);
  }

  /** A change may aim at anything, the person's own included. */
  #newWish(act: string, which: number): Wish | undefined {
    const [target, shape] = [pick(this.notebook.entries, which), pick(this.shapes, which)];
    if (target && act === 'delete') return { to: act, id: target.id, noun: nounOf(target) };
    if (target?.type === 'note' && (act === 'update' || act === 'append'))
      return { to: act, id: target.id, text: `${act} ${this.#calls.length}.` };
    return shape && { to: 'create', shape };
  }

  async #call(worker: Worker, wish: Wish, key: string, trouble: Trouble): Promise<void> {
    this.#calls.push({ wish, key });
    const [startedAt, firstState] = [clock.now(), this.notebook.states.length - 1];
    let { meanwhile } = trouble;
    const answer = await worker.call(wish, key, trouble, () => {
      if (meanwhile) this.#othersAct(meanwhile);
      meanwhile = undefined;
    });
    const code = answer && 'error' in answer ? answer.error.code : undefined;
    this.log.push({ wish, key, answer: code ?? answer });
    this.answers.push(code ?? (answer ? 'ok' : 'none'));
    if (answer) this.judge.answered(wish, answer, this.notebook.states.slice(firstState));
    if (!worker.isDead) return;
    this.judge.workerDied(wish, startedAt);
    this.#worker = undefined;
  }

  #othersAct({ act, which }: Outside): void {
    const { notebook } = this;
    const [target, shape] = [pick(notebook.entries, which), pick(this.shapes, which)];
    const typed = `${TYPED} ${notebook.states.length}`;
    if (act === 'land') this.google.landLate(which);
    else if (act === 'remove' && target) notebook.delete(target.id);
    else if (act === 'finish audio' && target?.type === 'audio') notebook.change(target.id, { isFinished: true });
    else if (act === 'edit' && target?.type === 'note')
      notebook.change(target.id, { content: `${target.content}\n${typed}`.trim() });
    else if (act.startsWith('make') && shape) {
      const canBeEmpty = shape.type === 'note' || shape.type === 'file';
      if (act === 'make the same' || shape.type === 'url' || shape.type === 'audio') notebook.add(shape);
      else notebook.add({ ...shape, content: act === 'make empty' && canBeEmpty ? '' : typed });
    }
  }
}

/** Throws at the first step that breaks a promise. */
export async function play({ shapes, steps }: History): Promise<{ answers: string[]; entries: number }> {
  clock.time = Date.UTC(2027, 0);
  const world = new World(shapes);
  const take = async (step: Step) => {
    await world.take(step);
    const { broken } = world.judge;
    if (broken.length) throw new Error([...broken, ...world.log.map((event) => JSON.stringify(event))].join('\n'));
  };
  for (const step of steps) await take(step);
  while (world.google.late.length) await take({ act: 'land', which: 0 });
  await take({ act: 'list_mutations' });
  return { answers: world.answers, entries: world.notebook.entries.length };
}
