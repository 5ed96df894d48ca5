import { poll } from '../../../shared/async.ts';
import type { Reply, SyncListing } from '../../../shared/contracts/index.ts';
import { BridgeError, type ErrorBody, type ErrorCode, errorBody, invalid } from '../../../shared/errors.ts';
import type { Activity } from '../../../shared/rpc.ts';
import { fileHeader, uploadName } from '../../../shared/sync-title.ts';
import { extensionOf, readText } from '../../files/source-file.ts';
import type { Session } from '../session/session.ts';
import { withUpload } from '../sources/add-source.ts';
import type { Wanted } from './plan.ts';
import { digestOfText } from './scan.ts';
import { type Synced, syncedIn } from './synced.ts';

const SETTLES_WITHIN_MS = 120_000;
const LOST = 'Google did not confirm it. The next sync settles it.';
/** Faults of one source. Any other would hit them all, and ends the run. */
const OWN_FAULTS: ErrorCode[] = [
  'INVALID_ARGUMENT',
  'NOT_FOUND',
  'CONFLICT',
  'MUTATION_UNKNOWN',
  'UPSTREAM_UNAVAILABLE',
];

export interface Addition extends Wanted {
  /** The id of a source that it must be newer than. */
  after?: string;
}

function reasonOf(error: ErrorBody): string {
  const { code, message, retry_after_seconds } = error;
  if (retry_after_seconds !== undefined) {
    throw new BridgeError(
      'RESOURCE_EXHAUSTED',
      `Google is throttling requests, so the sync stopped partway. Run it again in ${retry_after_seconds} seconds; it goes on from here.`,
      { retry_after_seconds },
    );
  }
  if (!OWN_FAULTS.includes(code)) throw BridgeError.fromBody(error);
  return code === 'MUTATION_UNKNOWN' ? LOST : message;
}

/** The reason for each subject that failed. A call that fails as a whole does so for all of them. */
async function reasonsOf(reply: Promise<Reply<'sync_add'>>, subjects: string[]): Promise<Map<string, string>> {
  const failed = await reply.then(
    (result) => result.failed,
    (error) => subjects.map((subject) => ({ subject, error: errorBody(error) })),
  );
  return new Map(failed.map(({ subject, error }) => [subject, reasonOf(error)]));
}

function changed(path: string): BridgeError {
  return invalid(`${path} changed during the sync. Sync again.`);
}

/** One sync's side of the notebook. */
export class Remote {
  private readonly quiet: Activity;

  constructor(
    private readonly session: Session,
    readonly name: string,
    /** Every step names it, so that a person's switch of the lock cannot send the rest elsewhere. */
    readonly notebook_id: string,
    { signal }: Activity,
  ) {
    this.quiet = { signal, progress() {} };
  }

  /** Waits for what any run has left with Google, since an old version may go only when the new one is ready. */
  async list(): Promise<SyncListing> {
    const read = () => this.session.send('sync_list', { notebook_id: this.notebook_id }, this.quiet);
    const settled = async () => {
      const listing = await read();
      const isBusy = syncedIn(listing).some(({ name, status }) => name === this.name && status === 'processing');
      return isBusy ? undefined : listing;
    };
    return (await poll(settled, { forMs: SETTLES_WITHIN_MS, signal: this.quiet.signal })) ?? read();
  }

  async headers(source_id: string) {
    const input = { source_id, notebook_id: this.notebook_id };
    return (await this.session.send('sync_headers', input, this.quiet)).headers;
  }

  async sharing() {
    return (await this.session.send('check_sharing', { notebook_id: this.notebook_id }, this.quiet)).sharing;
  }

  async requireDelete(): Promise<void> {
    await this.session.checkLock(this.notebook_id, this.quiet, ['write', 'delete']);
  }

  /** Gives the reason for each that failed, by title. A document comes alone. */
  async add(batch: Addition[]): Promise<Map<string, string>> {
    const first = await this.#add(batch);
    const lost = batch.filter(({ title }) => first.get(title) === LOST);
    if (!lost.length) return first;
    // Sending again follows a read, and a copy that lands late is removed as a duplicate.
    return new Map([...[...first].filter(([, reason]) => reason !== LOST), ...(await this.#add(lost))]);
  }

  /** Gives the reason for each that failed, by id. */
  remove(sources: Synced[]): Promise<Map<string, string>> {
    return reasonsOf(
      this.session.send('sync_remove', this.#listed(sources), this.quiet),
      sources.map(({ id }) => id),
    );
  }

  /** A source that keeps its old title is matched again by the next run. */
  async retitle(sources: Synced[]): Promise<void> {
    await this.session
      .send('sync_retitle', this.#listed(sources), this.quiet)
      .catch((error) => reasonOf(errorBody(error)));
  }

  #listed(sources: Synced[]) {
    return { sources: sources.map(({ id, title }) => ({ id, title })), notebook_id: this.notebook_id };
  }

  async #add(batch: Addition[]): Promise<Map<string, string>> {
    const [first] = batch;
    if (first && first.files[0]?.weight === undefined) return reasonsOf(this.#upload(first), [first.title]);
    const unread = new Map<string, string>();
    const texts = batch.flatMap((addition) => {
      try {
        return { title: addition.title, content: this.#textOf(addition), after: addition.after };
      } catch (error) {
        unread.set(addition.title, errorBody(error).message);
        return [];
      }
    });
    if (!texts.length) return unread;
    const reply = this.session.send('sync_add', { texts, notebook_id: this.notebook_id }, this.quiet);
    const titles = texts.map(({ title }) => title);
    return new Map([...unread, ...(await reasonsOf(reply, titles))]);
  }

  #textOf({ span, files }: Wanted): string {
    const parts = files.map(({ path, fullPath, key, digest }) => {
      const text = readText(fullPath);
      if (digestOfText(text) !== digest) throw changed(path);
      return 'key' in span ? text : `${fileHeader(this.name, key, digest)}\n\n${text}`;
    });
    return parts.join('\n\n');
  }

  #upload({ title, after, files: [document] }: Addition) {
    const { fullPath = '', digest, path = '' } = document ?? {};
    return withUpload(fullPath, this.session, (file) => {
      if (file.sha256 !== digest) throw changed(path);
      const upload = { title, after, file: { ...file, name: uploadName(title, extensionOf(fullPath)) } };
      return this.session.send('sync_add', { upload, notebook_id: this.notebook_id }, this.quiet);
    });
  }
}
