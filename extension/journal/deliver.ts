import { sleep } from '../../shared/async.ts';
import { errorBody, invalid } from '../../shared/errors.ts';
import { googleTime } from '../google/clock.ts';
import { Refusal } from '../google/failures.ts';
import type { Sender } from '../google/sender.ts';
import type { Item, Kind, Listing, Place, Plan, Thing } from './kind.ts';
import { isUnresolved, type Write } from './records.ts';
import { type Answered, claimOn, settle, update } from './settle.ts';
import { thingWithId } from './sighting.ts';
import type { Store } from './store.ts';
import type { Attempt, Case } from './verdict.ts';

/** The cases in which sending again within the call can repeat nothing. */
const SENT_AGAIN: (Case | undefined)[] = ['target untouched', 'only reserved'];

export interface CheckedRead {
  listing: Listing;
  newSender(): Sender;
}

/** The identity check runs beside the read, so it costs no time. */
export async function checkedRead(kind: Kind, place: Place): Promise<CheckedRead> {
  const reading = kind.read(place);
  reading.catch(() => {});
  const { moved, newSender } = await place.identify();
  return { listing: await (moved ? kind.read(place) : reading), newSender };
}

function batches<T>(items: T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

function fateOf(failure: unknown, { mayHaveLanded, trace }: Sender): Attempt['fate'] {
  if (!mayHaveLanded) return 'refused';
  const isThrottle = failure instanceof Refusal && (failure.status === 429 || failure.status === 403);
  return isThrottle && trace.resent === 'no' ? 'throttled' : 'lost';
}

/** Takes a call's writes as far as two looks can get them. */
export class Delivery {
  /** The newest read that succeeded. */
  listing: Listing;
  sentSomething = false;
  readonly #attempts = new Map<Write, Answered>();
  #cases = new Map<Write, Case>();

  constructor(
    private readonly plan: Plan,
    private readonly items: Map<Write, Item>,
    private readonly store: Store,
    private readonly place: Place,
    private readonly first: CheckedRead,
  ) {
    this.listing = first.listing;
  }

  async run(due: Write[], secondLookMs: number): Promise<void> {
    await this.#round(due, this.first, true);
    if (!this.#open().length) return;
    await sleep(secondLookMs);
    const second = await checkedRead(this.plan.kind, this.place).catch(() => undefined);
    await this.#settle(second?.listing, false);
    const again = this.#open().filter((write) => SENT_AGAIN.includes(this.#cases.get(write)));
    if (second) await this.#round(again, second, false);
  }

  #open(): Write[] {
    return [...this.items.keys()].filter((write) => isUnresolved(write) || this.#cases.get(write) === 'only reserved');
  }

  async #round(due: Write[], { listing, newSender }: CheckedRead, looksAgain: boolean): Promise<void> {
    if (due.length) {
      const frozen = new Set(due.filter(({ state, wasThrottled }) => state === 'UNKNOWN' && !wasThrottled));
      const sentAt = googleTime();
      await this.store.save(due.map((write) => update(write, { state: 'SENT', sentAt, wasThrottled: undefined })));
      await Promise.all(
        batches(due, this.plan.perRequest ?? 1).map((batch) => this.#send(batch, frozen, newSender(), listing)),
      );
      await this.#readBack(looksAgain);
    }
    const unfinished = this.#open().filter(({ step }) => step === 'created');
    if (!unfinished.length) return;
    await Promise.all(unfinished.map((write) => this.#finish(write)));
    await this.#readBack(looksAgain);
  }

  async #send(batch: Write[], frozen: Set<Write>, sender: Sender, listing: Listing): Promise<void> {
    this.sentSomething = true;
    const items = batch.flatMap((write) => this.items.get(write) ?? []);
    let things: (Thing | undefined)[] | undefined;
    try {
      things = await this.plan.send(sender, items, listing);
    } catch (failure) {
      for (const write of batch) {
        // An earlier copy is still out there, whatever became of this one.
        const fate = frozen.has(write) ? 'lost' : fateOf(failure, sender);
        write.wasThrottled = fate === 'throttled' || undefined;
        this.#attempts.set(write, { ...sender.trace, fate, error: errorBody(failure) });
      }
      return;
    }
    await Promise.all(
      batch.map(async (write, index) => {
        const thing = things?.[index];
        this.#attempts.set(write, { ...sender.trace, fate: 'accepted', thing });
        if (thing) await this.#take(write, thing);
      }),
    );
  }

  /** What a reply names is ours, and is stored as such before anything else can fail. */
  async #take(write: Write, thing: Thing): Promise<void> {
    const { kind } = this.plan;
    if (kind.type !== 'creation') return;
    update(write, { objectId: thing.id, step: kind.isUnfinished?.(write.intent, thing) ? 'created' : write.step });
    await this.store.save([write], { claims: [await claimOn(kind, write, thing, true)] });
  }

  async #finish(write: Write): Promise<void> {
    const attempt = this.#attempts.get(write);
    const item = this.items.get(write);
    let sender: Sender | undefined;
    try {
      const thing = thingWithId(this.listing, write.objectId) ?? attempt?.thing;
      // Without a read since the last try, someone may have written in it.
      if (!thing || !item || (attempt && this.#cases.get(write) !== 'unfinished')) return;
      sender = (await this.place.identify()).newSender();
      this.sentSomething = true;
      const finished = await this.plan.finish?.(sender, item, thing);
      const { kind } = this.plan;
      if (finished || kind.type !== 'creation' || !kind.echoesFinish) write.step = 'finished';
      if (finished) await this.#take(write, finished);
    } catch (error) {
      write.error = errorBody(error);
      if (error instanceof Refusal && error.status === 400 && sender?.trace.resent === 'no') {
        const abandoned = invalid(
          `Google refused the content of "${write.label}" (HTTP 400). Check that it is of a type that NotebookLM takes.`,
        );
        this.#attempts.set(write, { ...sender.trace, ...attempt, fate: 'accepted', abandoned: errorBody(abandoned) });
      }
    }
    await this.store.save([write]);
  }

  async #readBack(looksAgain: boolean): Promise<void> {
    await this.#settle(await this.plan.kind.read(this.place).catch(() => undefined), looksAgain);
  }

  async #settle(listing: Listing | undefined, looksAgain: boolean): Promise<void> {
    const { plan, store, place } = this;
    this.listing = listing ?? this.listing;
    this.#cases = await settle(plan.kind, this.#open(), {
      store,
      place,
      listing,
      attempts: this.#attempts,
      looksAgain,
    });
  }
}
