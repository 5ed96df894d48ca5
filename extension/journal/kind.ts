import type { BridgeError } from '../../shared/errors.ts';
import type { WriteCall } from '../notebooklm/batchexecute.ts';
import type { Reader } from '../notebooklm/reader.ts';
import type { Sender } from '../notebooklm/sender.ts';

export interface Thing {
  id: string;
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

interface Recognition<Intent, T extends Thing> {
  /** Stored in the journal: never rename one. */
  name: string;
  noun: string;
  read(place: Place): Promise<Listing<T>>;
  subject(intent: Intent): string;
}

/** How something that a write makes is recognised afterwards, from the stored intent alone. */
export interface Creation<Intent = unknown, T extends Thing = Thing> extends Recognition<Intent, T> {
  type: 'creation';
  resembles(intent: Intent, thing: T): boolean;
  /** The costlier check of a look-alike's content. Undefined while it cannot be told. */
  hasContent?(intent: Intent, thing: T, place: Place): Promise<boolean | undefined>;
  /** Is a match certainly a copy of `own`? Without this a twin is only reported. */
  isCopy?(intent: Intent, twin: T, own: T): boolean;
  /** The row that a failed add leaves behind, and why it failed. */
  ghost?(intent: Intent, thing: T): BridgeError | undefined;
  remove?(notebook: string, ids: string[]): WriteCall<void>;
  /** It exists, and waits for a second step. */
  isUnfinished?(intent: Intent, thing: T): boolean;
  /** May an identical request under a new key take this one as its own? By default, yes. */
  isAdoptable?(intent: Intent, thing: T): Promise<boolean>;
  /** A new one can be missing from the listing for a while. */
  listingLags?: boolean;
}

/** How an update or a delete is recognised. Its subject is the id of its target. */
export interface Change<Intent = unknown, T extends Thing = Thing> extends Recognition<Intent, T> {
  type: 'change';
  listedBy: string;
  isDone(intent: Intent, target: T | undefined): Promise<boolean>;
  version(target: T): Promise<string>;
  /** Made through us, although this journal may never have seen it. */
  isOurs?(target: T): boolean;
}

export type Kind<Intent = unknown, T extends Thing = Thing> = Creation<Intent, T> | Change<Intent, T>;

export interface Item<Intent = unknown> {
  intent: Intent;
  label: string;
  /** What makes two items the same, where the intent holds more or less than that. */
  identity?: unknown;
}

/** How one call's write is sent. */
export interface Write<Intent = unknown, T extends Thing = Thing, Each extends Item<Intent> = Item<Intent>> {
  kind: Kind<Intent, T>;
  items: Each[];
  perRequest?: number;
  /** Runs before anything is read or journalled, unless the call is a replay. */
  prepare?(): Promise<void>;
  /** For a creation, gives what the reply says was made, item by item. */
  send(sender: Sender, items: Each[], listing: Listing<T>): Promise<(T | undefined)[] | undefined>;
  /** The second step. It must be safe to repeat while a read shows the thing unfinished. */
  finish?(sender: Sender, item: Each, thing: T): Promise<void>;
  /** The caller removes its own duplicates, so after a read an unknown effect is sent anew. */
  neverFrozen?: boolean;
}
