import type { AllowlistState } from '../../shared/allowlist.ts';
import { once } from '../../shared/async.ts';
import type { Caller, Receipt } from '../../shared/messages.ts';
import type { OperationName, ScopeOf, WorkerInput } from '../../shared/operations/index.ts';
import type { Activity, Fields, Peer } from '../../shared/rpc.ts';
import type { Scrubber } from '../../shared/scrubber.ts';
import type { Item, Place, Plan, Thing } from '../journal/kind.ts';
import type { Outcome } from '../journal/outcome.ts';
import { unlisted } from '../journal/unlisted.ts';
import { getNotebook } from '../notebooklm/notebooks.ts';
import { listNotes } from '../notebooklm/notes.ts';
import { Reader } from '../notebooklm/reader.ts';
import { justStarted, listRuns } from '../notebooklm/research.ts';
import { type Artifact, listArtifacts } from '../notebooklm/studio.ts';
import type { LockedNotebook } from '../policy/store.ts';
import { artifactCreation } from '../writes/artifact.ts';
import { researchCreation } from '../writes/research.ts';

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
  ) {
    this.google = new Reader(locked.account, signal);
  }

  readonly notebook = once(async () => {
    const notebook = await this.google.read(getNotebook(this.locked.id));
    this.locked.title = notebook.title;
    return notebook;
  });

  readonly notes = once(() => this.google.read(listNotes(this.locked.id)));

  readonly research = once(async () => {
    const listed = await this.google.read(listRuns(this.locked.id));
    const started = await unlisted(researchCreation, [this.locked.account, this.locked.id], listed);
    return [...started.map(({ id, intent }) => justStarted(id, intent)), ...listed];
  });

  /** Newest first. One that was just started counts even while Google's listing lacks it, or an older one would be taken for it. */
  readonly artifacts = once(async () => {
    const listed = await this.google.read(listArtifacts(this.locked.id));
    const started = (await unlisted(artifactCreation, [this.locked.account, this.locked.id], listed)).map(
      ({ id, intent: { kind, sourceIds } }): Artifact => ({
        id,
        kind,
        sourceIds,
        title: '',
        status: 'queued',
        createdAt: undefined,
        row: [],
      }),
    );
    const age = ({ createdAt }: Artifact) => -(createdAt ?? Number.MAX_SAFE_INTEGER);
    return [...started, ...listed].sort((a, b) => age(a) - age(b));
  });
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
) => Promise<Fields>;
