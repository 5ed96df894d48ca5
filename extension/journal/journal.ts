import { Turns } from '../../shared/async.ts';
import { errorBody, failure } from '../../shared/errors.ts';
import { shorten } from '../../shared/text.ts';
import { googleTime } from '../google/clock.ts';
import { admit } from './admit.ts';
import { adopt, standingOf, untoldDuplicates } from './adoption.ts';
import { checkedRead, Delivery } from './deliver.ts';
import { digest, fingerprintOf } from './digest.ts';
import { type Item, type Kind, keyOf, type Listing, type Place, type Plan, type Thing } from './kind.ts';
import { asDeleted, inLightOf, type Outcome, outcomeOf } from './outcome.ts';
import { Profiles, type Swap } from './profiles.ts';
import { hasCopyOut, isInDoubt, isOver, isUnresolved, type PlaceKey, type Request, type Write } from './records.ts';
import { settle, update } from './settle.ts';
import type { Look } from './sighting.ts';
import type { Store } from './store.ts';

const LABEL_CHARS = 200;

function turnName(place: PlaceKey, subject: string): string {
  return `${place} ${subject}`;
}

/** Nothing of the request is left to try. */
function isReplay(own: Write[], items: number): boolean {
  const confirmed = own.filter(({ state }) => state === 'CONFIRMED').length;
  return confirmed > 0 && confirmed + own.filter(({ failedForGood }) => failedForGood).length === items;
}

/** Every write goes through here. Calls about one key or subject take turns, so looking up and inserting is one step. */
export class Journal {
  readonly profiles: Profiles;
  readonly #turns = new Turns();

  constructor(
    readonly store: Store,
    private readonly kinds: Kind[],
    swap: Swap,
    private readonly secondLookMs = 1000,
  ) {
    this.profiles = new Profiles(store, swap);
  }

  get isBusy(): boolean {
    return this.#turns.any;
  }

  async run<Intent, T extends Thing, Each extends Item<Intent>>(
    place: Place,
    operation: string,
    key: string,
    plan: Plan<Intent, T, Each>,
  ): Promise<Outcome<T>> {
    const { kind } = plan;
    const drafts = await Promise.all(
      plan.items.map(
        async ({ intent, identity, label }): Promise<Write> => ({
          id: crypto.randomUUID(),
          place: keyOf(place),
          operation,
          key,
          kind: kind.name,
          intent,
          fingerprint: await fingerprintOf(kind, identity ?? intent),
          subject: kind.subject(intent),
          label: shorten(label, LABEL_CHARS),
          isForPerson: plan.isForPerson,
          state: 'PREPARED',
          before: [],
          createdAt: 0,
          updatedAt: 0,
        }),
      ),
    );
    const asked = await digest([operation, drafts.map(({ fingerprint }) => fingerprint).sort()]);
    const request = { place: keyOf(place), key, operation, digest: asked };
    const turns = [`key ${key}`, ...drafts.map(({ subject }) => subject)].map((name) => turnName(request.place, name));
    return this.#turns.take(turns, () => this.#run(place, request, drafts, plan)) as Promise<Outcome<T>>;
  }

  async #run(place: Place, request: Omit<Request, 'writeIds' | 'createdAt'>, drafts: Write[], plan: Plan) {
    const { store } = this;
    const { kind } = plan;
    const known = await store.request(request.place, request.key);
    if (known && known.digest !== request.digest) throw failure('key_reused', { operation: known.operation });
    const ownWrites = () => store.writes(known?.writeIds ?? []);
    const isReplayed = isReplay(await ownWrites(), drafts.length);
    const read = await this.#catchUp(place, drafts, plan, isReplayed).catch(async (error) => {
      const identical = await Promise.all(drafts.map((draft) => store.identical(draft)));
      throw inLightOf(isReplayed ? await ownWrites() : identical.flat().filter(isUnresolved), error);
    });
    const look = { store, place, listing: read.listing };
    const own = await ownWrites();
    const writes = isReplayed ? own : await Promise.all(drafts.map((draft) => this.#standIn(kind, draft, own, look)));
    await settle(kind, writes.filter(hasCopyOut), look);
    const deleted = await this.#deleted(kind, own, look);
    const asTheyAre = () => writes.map((write) => (deleted.has(write) ? asDeleted(write, kind.noun) : write));
    if (isReplayed) return outcomeOf(asTheyAre(), true, read.listing);

    const due = await admit(plan, writes, look);
    const writeIds = writes.map(({ id }) => id);
    await this.#prepare(due, {
      request: { ...request, writeIds, createdAt: googleTime() },
      replaced: own.filter((write) => write.key === request.key && !writeIds.includes(write.id) && !isInDoubt(write)),
    });
    const items = new Map(plan.items.map((item, index) => [writes[index] as Write, item]));
    const delivery = new Delivery(plan, items, store, place, read);
    await delivery.run(due, this.secondLookMs);
    // A success is told once it has been returned.
    if (writes.some(({ state }) => state !== 'CONFIRMED')) this.profiles.tell();
    return outcomeOf(asTheyAre(), !delivery.sentSomething, delivery.listing);
  }

  /** Reads the notebook, and by that settles every earlier write that could be taken for one of these. */
  async #catchUp(place: Place, drafts: Write[], { kind, prepare }: Plan, isReplayed: boolean) {
    if (!isReplayed) await prepare?.();
    const [read, news] = await Promise.all([checkedRead(kind, place), this.profiles.news()]);
    const subjects = new Set(drafts.map(({ subject }) => subject));
    await this.store.save(
      news.filter((write) => `${write.place}` === `${keyOf(place)}` && subjects.has(write.subject)),
    );
    const open = await Promise.all([...subjects].map((subject) => this.store.openAbout(keyOf(place), subject)));
    const inDoubt = open.flat().filter(isInDoubt);
    for (const each of this.kinds.filter(({ noun }) => noun === kind.noun)) {
      const writes = inDoubt.filter((write) => write.kind === each.name);
      await settle(each, writes, { store: this.store, place, listing: read.listing });
    }
    return read;
  }

  /** The earlier write that stands for a draft, or else the draft itself. */
  async #standIn(kind: Kind, draft: Write, own: Write[], look: Look): Promise<Write> {
    const mine = own.find((write) => write.fingerprint === draft.fingerprint && !isOver(write));
    const identical = mine ? [] : await this.store.identical(draft);
    const earlier = mine ?? (await adopt(kind, identical, look));
    if (!earlier)
      return {
        ...draft,
        inherited: untoldDuplicates(identical, look),
        createdAt: googleTime(),
        updatedAt: googleTime(),
      };
    // What is sent anew goes as it is asked for now, with the sources that are ready now.
    return isOver(earlier) ? { ...earlier, intent: draft.intent } : earlier;
  }

  /** `ok` is about now. */
  async #deleted(kind: Kind, own: Write[], look: Look): Promise<Set<Write>> {
    const deleted = new Set<Write>();
    for (const write of own.filter(({ state }) => state === 'CONFIRMED')) {
      if ((await standingOf(kind, write, look)) === 'deleted') deleted.add(write);
    }
    return deleted;
  }

  async #prepare(due: Write[], also: { request: Request; replaced: Write[] }): Promise<void> {
    for (const write of due) {
      write.key = also.request.key;
      if (write.state === 'PREPARED' || write.state === 'UNKNOWN') continue;
      update(write, {
        state: 'PREPARED',
        mayYetLand: true,
        failedForGood: undefined,
        objectId: undefined,
        step: undefined,
      });
    }
    await this.store.save(due, also);
    if (!due.length) return;
    await this.profiles.announce(due).catch(async (error) => {
      const unsent = due.filter(({ state }) => state === 'PREPARED');
      await this.store.save(unsent.map((write) => update(write, { state: 'REJECTED', error: errorBody(error) })));
      this.profiles.tell();
      throw inLightOf(due, error);
    });
  }

  /** What an earlier call under this key came to. */
  async earlier(place: Pick<Place, 'account' | 'notebookId'>, key: string): Promise<Write[]> {
    return this.store.writes((await this.store.request(keyOf(place), key))?.writeIds ?? []);
  }

  /** A client has got these as a result, so an identical call is no longer certain to be a retry. */
  async markReturned(ids: string[]): Promise<void> {
    await this.store.markReturned(ids, googleTime());
    this.profiles.tell();
  }

  /** Judges confirmed writes by a later read, since a source can fail after it was added. Gives them as they then stand. */
  review(place: Place, kind: Kind, writes: Write[], listing: Listing): Promise<Write[]> {
    const confirmed = writes.filter(({ state }) => state === 'CONFIRMED');
    return this.#inTurn(confirmed, async (current) => {
      await settle(kind, current, { store: this.store, place, listing });
      const byId = new Map(current.map((write) => [write.id, write]));
      return writes.map((write) => byId.get(write.id) ?? write);
    });
  }

  /** The unknown writes of every browser profile. */
  async unknown(): Promise<Write[]> {
    const [own, news] = await Promise.all([this.store.inState('UNKNOWN'), this.profiles.news().catch(() => [])]);
    const newest = new Map([...own, ...news].map((write) => [write.id, write]));
    return [...newest.values()].filter(({ state }) => state === 'UNKNOWN');
  }

  /** Reads to settle unknown writes, and to find late copies of `recent` ones. One that a call is working on is left to that call. */
  async reconcile(place: Place, recent: Write[] = []): Promise<void> {
    const unknown = [...(await this.unknown()), ...recent.filter(hasCopyOut)].filter(
      (write) => `${write.place}` === `${keyOf(place)}` && !this.#turns.isTaken(turnName(write.place, write.subject)),
    );
    await this.#look(place, unknown);
  }

  /** Only for a person's click. It looks first, but a notebook that cannot be read must not stay frozen for that. */
  async release(place: Place, writes: Write[]): Promise<void> {
    await this.#look(place, writes).catch(() => {});
    await this.#inTurn(writes, (current) =>
      this.store.save(
        current.filter(({ state }) => state === 'UNKNOWN').map((write) => update(write, { state: 'RELEASED' })),
      ),
    );
    this.profiles.tell();
  }

  async #look(place: Place, unknown: Write[]): Promise<void> {
    const lookAt = (kind: Kind, writes: Write[]) =>
      this.#inTurn(writes, async (current) => {
        const { listing } = await checkedRead(kind, place);
        const undecided = current.filter((write) => isInDoubt(write) || hasCopyOut(write));
        await settle(kind, undecided, { store: this.store, place, listing });
      });
    const looks = this.kinds.flatMap((kind) => {
      const writes = unknown.filter((write) => write.kind === kind.name);
      return writes.length ? lookAt(kind, writes) : [];
    });
    await Promise.all(looks).finally(() => looks.length && this.profiles.tell());
  }

  /** Gives the task each write as it stands once its turn has come. It may be one that only another profile has stored. */
  #inTurn<T>(writes: Write[], task: (current: Write[]) => Promise<T>): Promise<T> {
    const turns = writes.map(({ place, subject }) => turnName(place, subject));
    return this.#turns.take(turns, async () => {
      const stored = new Map((await this.store.writes(writes.map(({ id }) => id))).map((write) => [write.id, write]));
      const current = writes.map((write) => {
        const own = stored.get(write.id);
        return own && own.updatedAt >= write.updatedAt ? own : write;
      });
      return task(current);
    });
  }
}
