import { sleep } from '../../shared/async.ts';
import { errorBody, invalid } from '../../shared/errors.ts';
import { Refusal } from '../notebooklm/failures.ts';
import type { Sender } from '../notebooklm/sender.ts';
import { judge } from './judge.ts';
import { isAsPrepared } from './judge-change.ts';
import { claim } from './judge-creation.ts';
import type { Item, Kind, Listing, Place, Write } from './kind.ts';
import { isUnresolved } from './records.ts';
import type { Store } from './store.ts';
import type { Tracked } from './tracker.ts';

export interface Entry extends Tracked {
  item: Item;
  /** An earlier copy was sent. */
  wasUnknown?: boolean;
}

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

/** Takes admitted effects from PREPARED to where two looks can get them. */
export class Delivery {
  /** The newest read that succeeded. */
  listing: Listing;
  sentSomething = false;

  constructor(
    private readonly write: Write,
    private readonly entries: Entry[],
    private readonly store: Store,
    private readonly place: Place,
    private readonly first: CheckedRead,
  ) {
    this.listing = first.listing;
  }

  async run(secondLookMs: number): Promise<void> {
    await this.#round(this.first, false);
    if (!this.entries.some(({ effect }) => isUnresolved(effect))) return;
    await sleep(secondLookMs);
    const second = await checkedRead(this.write.kind, this.place).catch(() => undefined);
    await this.#judge(second?.listing, true);
    if (second) await this.#round(second, true);
  }

  async #round({ listing, newSender }: CheckedRead, isLast: boolean): Promise<void> {
    const due: Entry[] = [];
    for (const entry of this.entries) if (await this.#isDue(entry, listing)) due.push(entry);
    if (due.length) {
      for (const { effect } of due) effect.state = 'SENT';
      await this.store.save(due.map(({ effect }) => effect));
      await Promise.all(
        batches(due, this.write.perRequest ?? 1).map((batch) => this.#send(batch, newSender(), listing)),
      );
      await this.#readBack(isLast);
    }
    const unfinished = this.entries.filter(({ effect }) => effect.state === 'UNKNOWN' && effect.step === 'created');
    if (!unfinished.length) return;
    await Promise.all(unfinished.map((entry) => this.#finish(entry)));
    await this.#readBack(isLast);
  }

  async #isDue({ effect }: Entry, listing: Listing): Promise<boolean> {
    const { kind } = this.write;
    return (
      effect.state === 'PREPARED' ||
      (effect.state === 'UNKNOWN' && kind.type === 'change' && (await isAsPrepared(kind, effect, listing)))
    );
  }

  async #send(batch: Entry[], sender: Sender, listing: Listing): Promise<void> {
    const { kind } = this.write;
    this.sentSomething = true;
    const reply = await this.write
      .send(
        sender,
        batch.map(({ item }) => item),
        listing,
      )
      .then(
        (things) => ({ things, failure: undefined }),
        (failure: unknown) => ({ things: undefined, failure }),
      );
    await Promise.all(
      batch.map((entry, index) => {
        const thing = reply.things?.[index];
        // When a change is sent again, its first copy is still out there whatever becomes of this one.
        const mayHaveLanded = sender.mayHaveLanded || entry.wasUnknown === true;
        entry.attempt = { ...sender.trace, mayHaveLanded, failure: reply.failure, thing };
        entry.wasUnknown = true;
        return thing && kind.type === 'creation' && claim(kind, entry.effect, thing, true, { store: this.store });
      }),
    );
  }

  async #finish(entry: Entry): Promise<void> {
    const { effect, item } = entry;
    const thing = this.listing.things.find(({ id }) => id === effect.objectId) ?? entry.attempt?.thing;
    let sender: Sender | undefined;
    try {
      if (!thing) return;
      sender = (await this.place.identify()).newSender();
      this.sentSomething = true;
      await this.write.finish?.(sender, item, thing);
      effect.step = 'finished';
    } catch (error) {
      effect.error = errorBody(error);
      if (error instanceof Refusal && error.status === 400 && sender?.trace.resent === 'no') {
        entry.abandoned = invalid(
          `Google refused the content of "${item.label}" (HTTP 400). Check that it is of a type that NotebookLM takes.`,
        );
      }
    }
    await this.store.save([effect]);
  }

  async #readBack(isLast: boolean): Promise<void> {
    await this.#judge(await this.write.kind.read(this.place).catch(() => undefined), isLast);
  }

  async #judge(listing: Listing | undefined, isLast: boolean): Promise<void> {
    this.listing = listing ?? this.listing;
    await judge(this.write.kind, this.entries, { store: this.store, place: this.place, listing, isLast });
  }
}
