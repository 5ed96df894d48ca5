import type { Claim } from '../../extension/journal/records.ts';
import { DEAD_URL } from './calls.ts';
import { clock, MINUTE } from './clock.ts';
import { type Entry, isSame, type Notebook, type Sent, type Shape } from './notebook.ts';
import type { Wish } from './wishes.ts';
import type { Answer } from './worker.ts';

/** Every line that the person types starts with this. */
export const TYPED = 'typed';
// These are the promises of docs/writes.md. They are not imported, so that a change to the product's shows.
const ADOPTED_FOR_MS = 15 * MINUTE;
const LISTING_LAG_MS = 2 * MINUTE;
const SLACK_MS = 5000;
const LANDS_WITHIN_MS = 10 * MINUTE;

function timesIn(text: string | undefined, line: string): number {
  return text?.split('\n').filter((each) => each === line).length ?? 0;
}

/** Holds the promises against what the notebook has, never against the journal's own account of it. */
export class Judge {
  /** Collected and not thrown, since the journal would take a throw for a fault of the link. */
  readonly broken: string[] = [];
  readonly #sent: Sent[] = [];
  /** When an agent last got an entry's id or an appended line as a result. */
  readonly #returnedAt = new Map<string, number>();
  readonly #reported = new Set<string>();
  /** The entries that a request was free to make another of. */
  readonly #superseded = new Map<Sent, string[]>();
  /** Shapes whose duplicates fall under a stated limit. */
  readonly #excused = new Set<Shape | undefined>();

  constructor(private readonly notebook: Notebook) {}

  sent(sent: Sent, late: Sent[]): void {
    this.#sent.push(sent);
    const { effect, wanted } = sent;
    if (effect.does === 'create') {
      const spent = this.notebook.entries.filter((entry) =>
        this.#isSpent(entry.id, entry.isFinished || !isSame(entry, wanted)),
      );
      this.#superseded.set(
        sent,
        spent.map(({ id }) => id),
      );
      // Not promised: a released or throttled write that lands after its retry has looked.
      if (late.some((earlier) => earlier.isGivenUp && earlier.wanted === wanted)) this.#excused.add(wanted);
      return;
    }
    // Judged as it leaves, since an edit made between then and its landing is not promised to survive.
    const target = this.notebook.find(effect.id);
    if (!target) return;
    if (this.#isPersons(target)) this.broken.push(`the person's ${target.id} is hit by a ${effect.does}`);
    const next = effect.does === 'write' ? effect.content : '';
    for (const line of target.content.split('\n')) {
      if (line.startsWith(TYPED) && !timesIn(next, line)) this.broken.push(`"${line}" in ${target.id} is lost`);
      if (timesIn(next, line) > timesIn(target.content, line) && line && !wanted && !this.#isSpent(line))
        this.broken.push(`"${line}" is appended to ${target.id} again`);
    }
  }

  /** The replies to requests since then died with the worker, and the next one cannot tell whether any had left. */
  workerDied(wish: Wish, since: number): void {
    if (wish.to === 'create')
      this.#sent.push({ effect: { does: 'create', shape: wish.shape }, wanted: wish.shape, sentAt: since + 1 });
    for (const sent of this.#sent) sent.isReplyLost ||= sent.sentAt > since;
  }

  /** `states` are those that the notebook was in during the call. */
  answered(wish: Wish, answer: Answer, states: Entry[][]): void {
    if ('error' in answer) {
      if (answer.error.code !== 'MUTATION_UNKNOWN') this.#checkNothingIsLeft(wish, answer.error.message, states);
      return;
    }
    if (!this.#isTrue(wish, answer, states)) this.broken.push(`a false ok to ${JSON.stringify(wish)}`);
    const entry = this.notebook.made.find(({ id }) => id === answer.id);
    if (entry && this.#isPersons(entry) && !answer.unverified?.includes(entry.id))
      this.broken.push(`the person's ${entry.id} is returned as verified`);
    for (const id of answer.possible_duplicates ?? []) this.#reported.add(id);
    const returned = wish.to === 'append' ? wish.text : answer.id;
    if (returned) this.#returnedAt.set(returned, clock.time);
  }

  checkClaims(claims: Map<string, Claim>): void {
    for (const entry of this.notebook.entries) {
      if (claims.get(entry.id)?.isOurs && this.#isPersons(entry))
        this.broken.push(`the person's ${entry.id} is claimed`);
    }
  }

  checkDuplicates(): void {
    const copies = this.notebook.entries.filter((entry) => isSame(entry, entry.madeBy?.wanted));
    for (const entry of copies.filter(({ id }) => this.#returnedAt.has(id))) {
      const twin = copies.find((other) => other !== entry && isSame(other, entry) && !this.#mayBothBe(entry, other));
      if (twin) this.broken.push(`${twin.id} is an unreported duplicate of ${entry.id}`);
    }
  }

  #mayBothBe(a: Entry, b: Entry): boolean {
    const supersedes = ({ madeBy }: Entry, { id }: Entry) => madeBy && this.#superseded.get(madeBy)?.includes(id);
    if (this.#reported.has(a.id) || this.#reported.has(b.id) || supersedes(a, b) || supersedes(b, a)) return true;
    const wanted = a.madeBy?.wanted;
    // The person's copy may have confirmed the write, and then nobody waits for ours.
    const isStoodIn = (entry: Entry) => !entry.madeBy && isSame(entry, wanted) && this.#passesForOurs(entry);
    return this.#excused.has(wanted) || this.notebook.made.some(isStoodIn);
  }

  /** Asking for it again now means wanting another. */
  #isSpent(result: string, hasMovedOn = false): boolean {
    const returnedAt = this.#returnedAt.get(result);
    return returnedAt !== undefined && (hasMovedOn || clock.time - returnedAt >= ADOPTED_FOR_MS);
  }

  /** Not promised: authorship after a lost reply. */
  #passesForOurs(entry: Entry): boolean {
    return this.#sent.some(({ effect, wanted, isReplyLost, sentAt }) => {
      const isUnnamed = isReplyLost || entry.content === DEAD_URL;
      const delay = entry.createdAt - sentAt;
      const isTimely = entry.type === 'audio' ? Math.abs(delay) < LANDS_WITHIN_MS : delay > 0;
      return effect.does === 'create' && isUnnamed && isTimely && isSame(entry, wanted);
    });
  }

  #isPersons({ id }: Entry): boolean {
    const entry = this.notebook.made.find((made) => made.id === id);
    if (!entry || entry.madeBy) return false;
    return entry.type === 'audio' || entry.type === 'file' || !this.#passesForOurs(entry);
  }

  #isTrue(wish: Wish, { id, changed_since }: Exclude<Answer, { error: unknown }>, states: Entry[][]): boolean {
    const targetId = wish.to === 'create' ? id : wish.id;
    const targetsIn = (some: Entry[][]) => some.map((entries) => entries.find((entry) => entry.id === targetId));
    const isFulfilled = (entry: Entry | undefined) => {
      if (wish.to === 'delete' || !entry) return wish.to === 'delete' && !entry;
      if (wish.to === 'create') return isSame(entry, wish.shape);
      return wish.to === 'update' ? entry.content === wish.text : timesIn(entry.content, wish.text) > 0;
    };
    // Studio work that was deleted before a listing showed it cannot be told from work that is not listed yet.
    const made = this.notebook.made.find((entry) => entry.id === id);
    if (made?.type === 'audio' && made.madeBy && clock.time - made.createdAt < LISTING_LAG_MS + SLACK_MS) return true;
    if (!changed_since) return targetsIn(states).some(isFulfilled);
    return targetsIn(states).some(Boolean) && targetsIn(this.notebook.states).some(isFulfilled);
  }

  #checkNothingIsLeft(wish: Wish, message: string, [before = []]: Entry[][]): void {
    if (wish.to !== 'create') return;
    for (const entry of this.notebook.entries) {
      const isNew = entry.madeBy && !entry.madeBy.isGivenUp && !before.some(({ id }) => id === entry.id);
      if (isNew && isSame(entry, wish.shape) && !message.includes(entry.id))
        this.broken.push(`${entry.id} was made by a call that answered "${message}"`);
    }
  }
}
