import { Turns } from '../../shared/async.ts';
import { BridgeError } from '../../shared/errors.ts';
import { shorten } from '../../shared/text.ts';
import { admit, earlierTwin, isStillThere } from './admit.ts';
import { checkedRead, Delivery, type Entry } from './deliver.ts';
import { digest } from './digest.ts';
import { judge } from './judge.ts';
import type { Item, Kind, Listing, Place, Thing, Write } from './kind.ts';
import { mutationUnknown, type Outcome, outcomeOf } from './outcome.ts';
import { type Effect, isOver, isUnresolved, now, type PlaceKey, type Request } from './records.ts';
import type { Store } from './store.ts';

const LABEL_CHARS = 200;

interface Slot {
  item: Item;
  fingerprint: string;
  subject: string;
  /** The effect that stands for this item already. */
  effect?: Effect;
  /** It came from another key. */
  adopted?: boolean;
}

function turnName(place: PlaceKey, subject: string): string {
  return `${place} ${subject}`;
}

function isReplay(slots: Slot[]): boolean {
  const isSettled = ({ effect }: Slot) => effect?.state === 'CONFIRMED' || effect?.failedForGood;
  return slots.every(isSettled) && slots.some(({ effect }) => effect?.state === 'CONFIRMED');
}

function effectsOf(slots: { effect?: Effect }[]): Effect[] {
  return slots.flatMap(({ effect }) => effect ?? []);
}

/** Every write goes through here. Calls about one key or subject take turns, so looking up and inserting is one step. */
export class Journal {
  readonly #turns = new Turns();

  constructor(
    readonly store: Store,
    private readonly kinds: Kind[],
    private readonly secondLookMs = 1000,
  ) {}

  get isBusy(): boolean {
    return this.#turns.any;
  }

  async run<Intent, T extends Thing, Each extends Item<Intent>>(
    place: Place,
    operation: string,
    key: string,
    write: Write<Intent, T, Each>,
  ): Promise<Outcome<T>> {
    const slots: Slot[] = await Promise.all(
      write.items.map(async (item) => ({
        item,
        fingerprint: await digest([write.kind.name, item.identity ?? item.intent]),
        subject: write.kind.subject(item.intent),
      })),
    );
    const request: Request = {
      place: [place.account, place.notebookId],
      key,
      operation,
      digest: await digest([operation, slots.map(({ fingerprint }) => fingerprint).sort()]),
      effectIds: [],
      createdAt: now(),
    };
    const turns = [`key ${key}`, ...slots.map(({ subject }) => subject)].map((name) => turnName(request.place, name));
    return this.#turns.take(turns, () => this.#run(place, request, slots, write)) as Promise<Outcome<T>>;
  }

  async #run(place: Place, request: Request, slots: Slot[], write: Write): Promise<Outcome> {
    const { store } = this;
    const { kind } = write;
    const own = await this.#ownEffects(request);
    for (const slot of slots) slot.effect = own.find(({ fingerprint }) => fingerprint === slot.fingerprint);
    if (isReplay(slots)) return outcomeOf(effectsOf(slots), true);

    const adopt = async (slot: Slot) => {
      slot.effect = earlierTwin(kind, await store.about(request.place, slot.subject), slot.fingerprint);
      slot.adopted = true;
    };
    await Promise.all(slots.filter(({ effect }) => !effect || isOver(effect)).map(adopt));
    const read = await (write.prepare?.() ?? Promise.resolve())
      .then(() => checkedRead(kind, place))
      .catch((error) =>
        Promise.reject(effectsOf(slots).some(isUnresolved) ? mutationUnknown(effectsOf(slots), error) : error),
      );
    await this.#dropOutdated(write, slots, read.listing, place);

    // A change that may be sent again is admitted again, since the grants may have narrowed.
    const due = slots.filter(({ effect }) => !effect || (kind.type === 'change' && isUnresolved(effect)));
    const before = await admit(
      kind,
      due.map(({ item }) => item),
      read.listing,
      store,
      place,
    );
    const entries = slots.map((slot): Entry => {
      const { item, effect, fingerprint, subject } = slot;
      if (effect) return { item, effect, wasUnknown: isUnresolved(effect) };
      const { place, operation, key } = request;
      const label = shorten(item.label, LABEL_CHARS);
      const times = { createdAt: now(), updatedAt: now() };
      const described = { place, operation, key, kind: kind.name, intent: item.intent, fingerprint, subject, label };
      return {
        item,
        effect: {
          id: crypto.randomUUID(),
          ...described,
          state: 'PREPARED',
          before: before[due.indexOf(slot)] ?? [],
          ...times,
        },
      };
    });
    const effects = effectsOf(entries);
    request.effectIds = effects.map(({ id }) => id);
    const replaced = own.filter(({ id, key }) => key === request.key && !request.effectIds.includes(id));
    await store.save(
      effects.filter(({ state }) => state === 'PREPARED'),
      { request, replaced },
    );

    const delivery = new Delivery(write, entries, store, place, read);
    await delivery.run(this.secondLookMs);
    return outcomeOf(effects, !delivery.sentSomething, delivery.listing);
  }

  async #ownEffects(request: Request): Promise<Effect[]> {
    const known = await this.store.request(request.place, request.key);
    if (known && known.digest !== request.digest) {
      throw new BridgeError(
        'REQUEST_KEY_CONFLICT',
        `That idempotency_key was used for another request (${known.operation}). Use a new key for a new request.`,
      );
    }
    return known ? this.store.effects(known.effectIds) : [];
  }

  /** Reconciles the effects that stand for the items, and lets go of those that no longer do. */
  async #dropOutdated({ kind, neverFrozen }: Write, slots: Slot[], listing: Listing, place: Place): Promise<void> {
    const { store } = this;
    const wasConfirmed = slots.map(({ effect }) => effect?.state === 'CONFIRMED');
    await judge(
      kind,
      effectsOf(slots).map((effect) => ({ effect })),
      { store, place, listing, isLast: true },
    );
    for (const [index, slot] of slots.entries()) {
      const { effect } = slot;
      if (neverFrozen && effect?.state === 'UNKNOWN' && !effect.objectId)
        await store.save([Object.assign(effect, { state: 'RELEASED' })]);
      const isGone =
        effect && slot.adopted && wasConfirmed[index] && !(await isStillThere(kind, effect, listing, store));
      if (effect && (isOver(effect) || isGone)) slot.effect = undefined;
    }
  }

  /** What an earlier call under this key came to. */
  async earlier({ account, notebookId }: Pick<Place, 'account' | 'notebookId'>, key: string): Promise<Effect[]> {
    return this.store.effects((await this.store.request([account, notebookId], key))?.effectIds ?? []);
  }

  /** Judges stored effects by a read, and gives them as they then stand. */
  review(place: Place, kind: Kind, effects: Effect[], listing: Listing): Promise<Effect[]> {
    return this.#inTurn(effects, async (current) => {
      await judge(
        kind,
        current.map((effect) => ({ effect })),
        { store: this.store, place, listing, isLast: true },
      );
      return current;
    });
  }

  /** Reads to settle unknown effects, and sends none of them. One that a call is working on is left to that call. */
  async reconcile(place: Place): Promise<void> {
    const here = [place.account, place.notebookId].join();
    const unknown = (await this.store.inState('UNKNOWN')).filter(
      (effect) => effect.place.join() === here && !this.#turns.isTaken(turnName(effect.place, effect.subject)),
    );
    const settle = async (kind: Kind) => {
      const effects = unknown.filter((effect) => effect.kind === kind.name);
      if (!effects.length) return;
      await this.#inTurn(effects, async (current) => {
        const { listing } = await checkedRead(kind, place);
        // One at a time, so that two look-alikes cannot claim the same object.
        for (const effect of current)
          await judge(kind, [{ effect }], { store: this.store, place, listing, isLast: true });
      });
    };
    await Promise.all(this.kinds.map(settle));
  }

  /** Only for a person's click. */
  async release(effectIds: string[]): Promise<void> {
    await this.#inTurn(await this.store.effects(effectIds), (current) =>
      this.store.save(
        current.filter(({ state }) => state === 'UNKNOWN').map((effect) => ({ ...effect, state: 'RELEASED' })),
      ),
    );
  }

  #inTurn<T>(effects: Effect[], task: (current: Effect[]) => Promise<T>): Promise<T> {
    const turns = effects.map(({ place, subject }) => turnName(place, subject));
    return this.#turns.take(turns, async () => task(await this.store.effects(effects.map(({ id }) => id))));
  }
}
