import {
  closeSync,
  constants,
  existsSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  writeFileSync as writeToFile,
} from 'node:fs';
import { join } from 'node:path';
import { writeFileSync as writeAtomically } from 'atomically';
import { lock } from 'proper-lockfile';
import * as z from 'zod';
import { poll } from '../../../shared/async.ts';
import { BridgeError } from '../../../shared/errors.ts';
import type { Activity } from '../../../shared/rpc.ts';
import { systemCode } from '../../files/json-file.ts';
import { holdsOwnOutput, markAsOwnOutput } from '../../files/own-output.ts';
import { permittedPath, type Roots } from '../../files/roots.ts';
import { cellKey, digestOf, Outcome } from './cells.ts';

const { O_APPEND, O_CREAT, O_NOFOLLOW, O_WRONLY } = constants;

/** A line of the log: an answer, or the digest of a table that we wrote. A stored format. */
const Line = z.object({ version: z.literal(1), outcome: Outcome.optional(), wrote: z.string().optional() });
type Line = z.infer<typeof Line>;

/** A crash can leave half a line, whose question is then asked again. */
function parseLine(text: string): Line[] {
  try {
    return [Line.parse(JSON.parse(text))];
  } catch {
    return [];
  }
}

/** Holds the tables of one notebook's batches, and the log of answers that they are made from. */
export class BatchFolder {
  readonly #path: string;
  readonly #log: string;
  #ownTables = new Set<string>();

  constructor(destination: string, notebookId: string, roots: Roots) {
    const id = notebookId.slice(0, 8);
    this.#path = permittedPath(join(permittedPath(destination, roots), `batch-${id}`), roots);
    this.#log = join(this.#path, `progress-${id}.jsonl`);
  }

  /** The last outcome of each cell, by `cellKey`. */
  read(): Map<string, Outcome> {
    const lines = this.#onDisk(() => {
      const log = lstatSync(this.#log, { throwIfNoEntry: false });
      const isOurs = log
        ? log.isFile()
        : !existsSync(this.#path) || !readdirSync(this.#path).length || holdsOwnOutput(this.#path);
      if (!isOurs)
        throw new BridgeError(
          'CONFLICT',
          `${this.#path} holds files that no batch wrote. Move it, or name another destination.`,
        );
      return log ? readFileSync(this.#log, 'utf8').split('\n').flatMap(parseLine) : [];
    });
    this.#ownTables = new Set(lines.flatMap(({ wrote }) => wrote ?? []));
    return new Map(lines.flatMap(({ outcome }) => (outcome ? [[cellKey(outcome.question, outcome), outcome]] : [])));
  }

  /** Waits until no other run works here. The task is told if one takes over, as it can while this process sleeps. */
  async alone<T>({ signal, progress }: Activity, task: (takenOver: AbortSignal) => Promise<T>): Promise<T> {
    // Both fail before any quota is spent, if the folder is not ours or cannot be written to.
    this.read();
    this.#onDisk(() => markAsOwnOutput(this.#path));
    const takeover = new AbortController();
    const options = {
      lockfilePath: join(this.#path, '.running'),
      onCompromised: () =>
        takeover.abort(new BridgeError('CONFLICT', 'Another run may have taken over this batch. Run it again.')),
    };
    const tryLock = () =>
      lock(this.#path, options).catch((error) => {
        if (systemCode(error) !== 'ELOCKED') throw this.#unusable(error);
        progress({ message: 'Waiting for another batch in the same folder' });
        return undefined;
      });
    const release = await poll(tryLock, { forMs: Number.POSITIVE_INFINITY, maxPauseMs: 1000, signal });
    try {
      this.#append('');
      return await task(takeover.signal);
    } finally {
      await release?.().catch(() => {});
    }
  }

  keep(outcome: Outcome): void {
    this.#record({ version: 1, outcome });
  }

  /** Replaces only a table that is still as we wrote it. Beside any other file it takes the next name. */
  writeTable(id: string, extension: string, content: string): string {
    return this.#onDisk(() => {
      for (let copy = 1; ; copy++) {
        const path = join(this.#path, `answers-${copy > 1 ? `${copy}-` : ''}${id}.${extension}`);
        const there = lstatSync(path, { throwIfNoEntry: false });
        if (there && !(there.isFile() && this.#ownTables.has(digestOf(readFileSync(path))))) continue;
        const wrote = digestOf(content);
        if (!this.#ownTables.has(wrote)) this.#record({ version: 1, wrote });
        writeAtomically(path, content);
        return path;
      }
    });
  }

  /** The line break comes first, so that half a line cannot spoil the next. */
  #record(line: Line): void {
    this.#append(`\n${JSON.stringify(line)}`);
  }

  #append(text: string): void {
    this.#onDisk(() => {
      const file = openSync(this.#log, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW);
      try {
        writeToFile(file, text);
      } finally {
        closeSync(file);
      }
    });
  }

  #onDisk<T>(task: () => T): T {
    try {
      return task();
    } catch (error) {
      throw error instanceof BridgeError ? error : this.#unusable(error);
    }
  }

  #unusable(error: unknown): BridgeError {
    return new BridgeError(
      'PERMISSION_DENIED',
      `${this.#path} cannot be used (${systemCode(error)}). Check that it is a folder, its permissions and the free space, and close its tables in other programs.`,
    );
  }
}
