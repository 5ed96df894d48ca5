import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { poll } from '../../shared/async.ts';
import { hasCode, invalid, messageOf } from '../../shared/errors.ts';
import { Failures, SyncListing } from '../../shared/operations/sync.ts';
import type { Activity, Fields } from '../../shared/rpc.ts';
import { fileHeader, uploadName } from '../../shared/sync-title.ts';
import { extensionOf, readText } from '../files/source-file.ts';
import type { Session } from '../session/session.ts';
import { withUpload } from '../tools/add-source.ts';
import { ownedIn, type Wanted } from './plan.ts';
import { digestOfText } from './scan.ts';

const SETTLES_WITHIN_MS = 120_000;

/** A fault of one file. Any other would hit every file, and ends the run. */
function reasonOf(error: unknown): string {
  if (hasCode(error, 'INVALID_ARGUMENT', 'NOT_FOUND', 'MUTATION_UNKNOWN'))
    return error.code === 'MUTATION_UNKNOWN' ? "Google's reply was lost. The next sync settles it." : messageOf(error);
  throw error;
}

/** One sync's side of the notebook. */
export class Remote {
  private readonly quiet: Activity;

  constructor(
    private readonly session: Session,
    private readonly name: string,
    /** Every step names it, so that a person's switch of the lock cannot send the rest elsewhere. */
    private readonly notebook_id: string,
    { signal }: Activity,
  ) {
    this.quiet = { signal, progress() {} };
  }

  /** Waits for what an interrupted run left with Google, since an old version may go only when the new one is ready. */
  async list(): Promise<SyncListing> {
    const read = async () =>
      SyncListing.parse(await this.session.send('sync_list', { notebook_id: this.notebook_id }, this.quiet));
    const settled = async () => {
      const listing = await read();
      return ownedIn(listing, this.name).some(({ status }) => status === 'processing') ? undefined : listing;
    };
    return (await poll(settled, { forMs: SETTLES_WITHIN_MS, signal: this.quiet.signal })) ?? read();
  }

  async headers(source_id: string): Promise<string[]> {
    return z
      .array(z.string())
      .parse(
        (await this.session.send('sync_headers', { source_id, notebook_id: this.notebook_id }, this.quiet)).headers,
      );
  }

  /** Gives the reason for each that failed. A document comes alone. */
  async add(batch: Wanted[]): Promise<Map<Wanted, string>> {
    const failures = new Map<Wanted, string>();
    const texts = batch.flatMap((wanted) => {
      try {
        return wanted.files[0]?.weight === undefined ? [] : { title: wanted.title, content: this.#textOf(wanted) };
      } catch (error) {
        failures.set(wanted, messageOf(error));
        return [];
      }
    });
    const sendable = batch.filter((wanted) => !failures.has(wanted));
    const [first] = sendable;
    if (!first) return failures;
    const send = () =>
      texts.length
        ? this.session.send('sync_add', { texts, notebook_id: this.notebook_id }, this.quiet)
        : this.#upload(first);
    // Sending again follows a read, and a copy that lands late is removed as a duplicate.
    const reply = send().catch((error) => (hasCode(error, 'MUTATION_UNKNOWN') ? send() : Promise.reject(error)));
    const failed = await reply.then(
      (result) => Failures.parse(result).failed,
      (error) => sendable.map(({ title }) => ({ item: title, message: reasonOf(error) })),
    );
    for (const wanted of sendable) {
      const failure = failed.find(({ item }) => wanted.title.startsWith(item.replace(/…$/, '')));
      if (failure) failures.set(wanted, failure.message ?? 'Google refused it.');
    }
    return failures;
  }

  /** Gives the reason if it failed. */
  remove(source_ids: string[]): Promise<string | undefined> {
    const input = { source_ids, idempotency_key: randomUUID(), notebook_id: this.notebook_id };
    return this.session
      .send('delete_source', input, this.quiet)
      .then((result) => Failures.parse(result).failed[0]?.message, reasonOf);
  }

  #textOf({ span, files }: Wanted): string {
    const parts = files.map(({ path, fullPath, key, digest }) => {
      const text = readText(fullPath);
      if (digestOfText(text) !== digest) throw invalid(`${path} changed during the sync. Sync again.`);
      return 'key' in span ? text : `${fileHeader(this.name, key, digest)}\n\n${text}`;
    });
    return parts.join('\n\n');
  }

  #upload({ title, files: [document] }: Wanted): Promise<Fields> {
    const { fullPath = '', digest, path } = document ?? {};
    return withUpload(fullPath, this.session, (file) => {
      if (file.sha256 !== digest) throw invalid(`${path} changed during the sync. Sync again.`);
      const upload = { title, file: { ...file, name: uploadName(title, extensionOf(fullPath)) } };
      return this.session.send('sync_add', { upload, notebook_id: this.notebook_id }, this.quiet);
    });
  }
}
