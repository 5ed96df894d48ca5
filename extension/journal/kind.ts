import type { KindName } from '../../shared/contracts/index.ts';
import type { BridgeError } from '../../shared/errors.ts';
import type { WriteCall } from '../google/batchexecute.ts';
import type { Reader } from '../google/reader.ts';
import type { Sender } from '../google/sender.ts';
import type { Claim, PlaceKey, Write } from './records.ts';

export interface Thing {
  id: string;
  title?: string;
  createdAt?: number;
}

export interface Listing<T extends Thing = Thing> {
  things: T[];
  /** The most that there may be. */
  limit?: number;
}

/** Where a write happens, and what the allowlist lets it do there. */
export interface Place {
  account: string;
  notebookId: string;
  google: Pick<Reader, 'read'>;
  may: { write: boolean; delete: boolean };
  /** Fetches the page and checks whose it is. `moved` means that a read made meanwhile may have run as someone else. */
  identify(): Promise<{ moved: boolean; newSender(): Sender }>;
}

export function keyOf({ account, notebookId }: Pick<Place, 'account' | 'notebookId'>): PlaceKey {
  return [account, notebookId];
}

/** What ties a look-alike to a write. Only `content` is knowledge: `likeness` is a title, a kind or options. */
export type Evidence = 'content' | 'likeness' | 'unreadable' | 'different';

/** Keeps a kind's name in its type, so that the compiler can tell whether all are wired in. */
export interface Named<Name extends KindName> {
  name: Name;
}

interface Recognition<Intent, T extends Thing> extends Named<KindName> {
  noun: string;
  read(place: Place): Promise<Listing<T>>;
  subject(intent: Intent): string;
  /** For what people can edit: a summary of its content, which the claim keeps. */
  summarise?(thing: T): Promise<unknown>;
}

/** How something that a write makes is recognised afterwards, from the stored intent alone. */
export interface Creation<Intent = unknown, T extends Thing = Thing> extends Recognition<Intent, T> {
  type: 'creation';
  resembles(intent: Intent, thing: T): boolean;
  /** The costlier check of a look-alike. Without it there is only likeness. */
  evidence?(intent: Intent, thing: T, place: Place): Promise<Evidence>;
  /** Does anything but the content tell a twin from `own`? */
  isCopy?(twin: T, own: T): boolean;
  /** The row that a failed add leaves behind, and why it failed. */
  ghost?(intent: Intent, thing: T): BridgeError | undefined;
  /** Why Google leaves such an item out of its reply and makes no row, where it is known to. */
  leftOut?(intent: Intent): BridgeError | undefined;
  remove?(notebook: string, ids: string[]): WriteCall<void>;
  /** It exists, and waits for a second step. */
  isUnfinished?(intent: Intent, thing: T): boolean;
  /** The reply to the second step shows the object, so a reply without it has finished nothing. */
  echoesFinish?: boolean;
  /** What has become of it. One that has `moved on` is adopted only until it has been returned, a `spent` one never. */
  standing?(intent: Intent, thing: T): Promise<'as made' | 'moved on' | 'spent'>;
  /** A new one can be missing from the listing for a while. */
  listingLags?: boolean;
  /** For a listing that is never whole. */
  exists?(id: string, place: Place): Promise<boolean>;
}

/** How an update or a delete is recognised. Its subject is the id of its target. */
export interface Change<Intent = unknown, T extends Thing = Thing> extends Recognition<Intent, T> {
  type: 'change';
  listedBy: string;
  /** What the target is like. While that stays the same, nobody has touched it. */
  observe(intent: Intent, target: T): Promise<string[]>;
  isDone(intent: Intent, target: T | undefined, before: string[]): Promise<boolean>;
  /** Doing it twice is not the same as doing it once, so it is adopted as a creation is. */
  isCumulative?: boolean;
}

export type Kind<Intent = unknown, T extends Thing = Thing> = Creation<Intent, T> | Change<Intent, T>;

/** One thing that a call asks for. The journal's record of it is a Write. */
export interface Item<Intent = unknown> {
  intent: Intent;
  label: string;
  /** What makes two items the same, where the intent holds more or less than that. */
  identity?: unknown;
}

/** What one call asks for, and how that is sent. */
export interface Plan<Intent = unknown, T extends Thing = Thing, Each extends Item<Intent> = Item<Intent>> {
  kind: Kind<Intent, T>;
  items: Each[];
  perRequest?: number;
  /** Runs before anything is read or journalled, unless the call is a replay. */
  prepare?(): Promise<void>;
  /** The target proves that it was made through the bridge, although this journal may never have seen it. */
  vouchesFor?(target: T): boolean;
  /** Refuses a change that would lose someone's edit. `isOvertaken`: the target has changed since an earlier try. */
  guard?(target: T, claim: Claim | undefined, isOvertaken: boolean): Promise<Write['claimAfter']>;
  /** Gives what the reply says was made or changed, item by item. */
  send(sender: Sender, items: Each[], listing: Listing<T>): Promise<(T | undefined)[] | undefined>;
  /** The second step. It must be safe to repeat while a read shows the thing unfinished. */
  finish?(sender: Sender, item: Each, thing: T): Promise<T | undefined>;
  /** It puts back something of a person's. */
  isForPerson?: boolean;
  /** The caller removes its own duplicates, so after a read an unknown write is sent anew. */
  neverFrozen?: boolean;
}
