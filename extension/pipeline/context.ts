import type { AllowlistState } from '../../shared/allowlist.ts';
import { once } from '../../shared/async.ts';
import type { OperationName, ScopeOf, WorkerInput, WorkerResult } from '../../shared/contracts/index.ts';
import type { Caller, Receipt } from '../../shared/messages.ts';
import type { Activity, Peer } from '../../shared/rpc.ts';
import type { Scrubber } from '../../shared/scrubber.ts';
import { getNotebook } from '../google/notebook-row.ts';
import { Reader } from '../google/reader.ts';
import type { Unread } from '../google/unread.ts';
import type { Item, Place, Plan, Thing } from '../journal/kind.ts';
import type { Outcome } from '../journal/outcome.ts';
import type { LockedNotebook } from './lock-store.ts';

export interface CallContext extends Activity {
  caller: Caller;
  allowlist: AllowlistState;
  /** For text that is about to be cut, which could split a secret so that the last scrub misses it. */
  scrubber: Scrubber;
  /** The server that made the call. */
  server: Peer;
  /** Goes to the server with the result. */
  receipt: Receipt;
}

/** A notebook as one call sees it. Each list is read at most once, so guards and handler share the round trip. */
export class NotebookView {
  readonly google: Reader;

  constructor(
    readonly locked: LockedNotebook,
    signal?: AbortSignal,
    /** Absent for a write, which refuses to act on what it cannot read. */
    readonly unread?: Unread,
  ) {
    this.google = new Reader(locked.account, signal, unread);
  }

  readonly notebook = once(async () => {
    const notebook = await this.google.read(getNotebook(this.locked.id));
    this.locked.title = notebook.title;
    return notebook;
  });
}

/** A feature's own list, read at most once for a view. */
export function perView<T>(read: (view: NotebookView) => Promise<T>): (view: NotebookView) => Promise<T> {
  const reads = new WeakMap<NotebookView, Promise<T>>();
  return (view) => {
    const reading = reads.get(view) ?? read(view);
    reads.set(view, reading);
    return reading;
  };
}

export interface NotebookContext extends CallContext {
  view: NotebookView;
  place: Place;
  /** The only way to send a write. */
  write<Intent, T extends Thing, Each extends Item<Intent>>(plan: Plan<Intent, T, Each>): Promise<Outcome<T>>;
}

export type Handler<Name extends OperationName> = (
  input: WorkerInput<Name>,
  context: ScopeOf<Name> extends 'notebook' ? NotebookContext : CallContext,
) => Promise<WorkerResult<Name>>;
