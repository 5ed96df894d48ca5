import { stopsExport } from '../../../shared/contracts/export.ts';
import type { Reply, Result, WireInput } from '../../../shared/contracts/index.ts';
import { BridgeError, type ErrorBody, errorBody } from '../../../shared/errors.ts';
import { IncomingFile } from '../../files/incoming-file.ts';
import type { Session } from '../session/session.ts';
import type { Work } from '../session/trail.ts';
import { type ExportFolder, unwritable } from './folder.ts';
import type { Planned } from './plan.ts';

type Fetched = Reply<'export_files'>['files'][number];

interface Arriving extends Planned {
  file: IncomingFile;
  openingBytes: number;
}

/** Brings planned files up to date, and keeps the tally. */
export class Writer {
  readonly counts = { written: 0, unchanged: 0 };
  readonly edited: string[] = [];
  readonly leftOut: Result<'export_notebook'>['left_out'] = [];
  readonly failed: Result<'export_notebook'>['failed'] = [];

  constructor(
    private readonly folder: ExportFolder,
    private readonly notebookId: string,
    private readonly session: Session,
    private readonly activity: Work,
  ) {}

  /** Each step costs a listing, and is what an interruption can lose. */
  async update(planned: Planned[], perStep: number, what: string): Promise<void> {
    const due = planned.filter(({ entry, stamp }) => !stamp || stamp !== entry.stamp || !this.folder.holds(entry));
    this.counts.unchanged += planned.length - due.length;
    for (let done = 0; done < due.length; done += perStep) {
      this.activity.progress({ message: `Exporting ${what}`, done, total: due.length });
      const step = due.slice(done, done + perStep).map((each) => ({
        ...each,
        file: new IncomingFile(this.folder.path),
        openingBytes: Buffer.byteLength(each.opening),
      }));
      await this.#take(step).finally(() => Promise.all(step.map(({ file }) => file.tidy())));
    }
  }

  async #fetch(step: Arriving[]): Promise<Map<Arriving, Fetched | undefined>> {
    const wanted = step.flatMap((each) => (each.content ? { each, content: each.content } : []));
    if (!wanted.length) return new Map();
    const offerFrom = (files: WireInput<'export_files'>['files']): Promise<Reply<'export_files'>> => {
      const next = wanted[files.length];
      if (!next) return this.session.send('export_files', { files, notebook_id: this.notebookId }, this.activity);
      const write = (offset: number, bytes: Buffer) => next.each.file.write(next.each.openingBytes + offset, bytes);
      return this.session.host.transfers.offer({ write }, (handle) =>
        offerFrom([...files, { ...next.content, handle }]),
      );
    };
    const { files } = await offerFrom([]);
    return new Map(wanted.map(({ each }, index) => [each, files[index]]));
  }

  async #take(step: Arriving[]): Promise<void> {
    await Promise.all(step.map(({ file, opening }) => file.write(0, Buffer.from(opening))));
    const fetched = await this.#fetch(step);
    const arrived = [];
    for (const each of step) {
      const { size = 0, error, not_understood = [] } = fetched.get(each) ?? {};
      if (error) {
        this.#fail(each, error);
        continue;
      }
      for (const part of not_understood)
        this.leftOut.push({ item: each.entry.path, reason: `Not understood: ${part}` });
      const waiting = await each.file.finish(each.openingBytes + size);
      const digest = await this.folder.digestOf(waiting, each.entry);
      const earlier = { ...each.entry, stamp: each.entry.stamp };
      Object.assign(each.entry, { digests: [...earlier.digests, digest], stamp: undefined });
      // What was read in part is read again, and named again.
      arrived.push({ ...each, waiting, digest, earlier, stamp: not_understood.length ? undefined : each.stamp });
    }
    this.folder.save();
    for (const each of arrived) {
      const { entry, waiting, digest, earlier, stamp } = each;
      const outcome = await this.folder
        .put(entry, waiting, digest)
        .catch((error) => this.#fail(each, errorBody(unwritable(this.folder.path, error))));
      if (outcome === 'written' || outcome === 'unchanged') {
        this.counts[outcome]++;
        Object.assign(entry, { digests: [digest], stamp });
      } else Object.assign(entry, earlier);
      if (outcome === 'edited') this.edited.push(entry.path);
    }
    this.folder.save();
    const stop = [...fetched.values()].find((each) => each?.error && stopsExport(each.error))?.error;
    if (stop) throw BridgeError.fromBody(stop);
  }

  #fail({ entry }: Planned, error: ErrorBody): undefined {
    this.failed.push({ ...error, item: entry.path });
  }
}
