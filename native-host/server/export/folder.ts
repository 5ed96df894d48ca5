import { createHash } from 'node:crypto';
import { createReadStream, existsSync, lstatSync, mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { BridgeError } from '../../../shared/errors.ts';
import { nameEndingInId, removeUnfinished, temporaryIn } from '../../files/incoming-file.ts';
import { systemCode } from '../../files/json-file.ts';
import { markAsOwnOutput } from '../../files/own-output.ts';
import { type Entry, readRecord, recordPath, recordText } from './record.ts';

/** Git may change the line ends of these, which is no edit. */
const TEXT_FILE = /\.(md|csv|json|tsv|txt)$/;

/** Puts a fault of the file system in words. Any other error is given back. */
export function unwritable(folder: string, error: unknown): unknown {
  const code = systemCode(error);
  if (!code || error instanceof BridgeError) return error;
  return new BridgeError(
    'PERMISSION_DENIED',
    `The export cannot write in "${folder}" (${code}). Check that it is a folder, its permissions and the free space.`,
  );
}

/** A notebook keeps its folder when it is renamed, and the folder itself may be named. */
export function folderFor(destination: string, notebookId: string, title: string): string {
  const names = existsSync(destination) ? readdirSync(destination) : [];
  const candidates = ['', ...names.filter((name) => name.endsWith(nameEndingInId('', notebookId)))];
  const earlier = candidates.find((name) => existsSync(recordPath(join(destination, name), notebookId)));
  return join(destination, earlier ?? nameEndingInId(title, notebookId));
}

/** The files of one export, and the record of which are ours. Nothing in it is ever deleted. */
export class ExportFolder {
  readonly entries: Map<string, Entry>;
  readonly #recordPath: string;
  readonly #takenNames: Set<string>;
  #saved: string;

  constructor(
    readonly path: string,
    notebookId: string,
  ) {
    this.#recordPath = recordPath(path, notebookId);
    this.entries = readRecord(this.#recordPath);
    this.#saved = existsSync(this.#recordPath) ? recordText(this.entries) : '';
    this.#takenNames = new Set([...this.entries.values()].map(({ path }) => path.toLowerCase()));
    markAsOwnOutput(path);
    removeUnfinished(path);
    this.save();
  }

  /** A file keeps its first name, so that links to it and its history in git hold. */
  entryFor(key: string, title: string, pathOfCopy: (copy: number) => string): Entry {
    const known = this.entries.get(key);
    if (known) return Object.assign(known, { title });
    let copy = 1;
    while (this.#takenNames.has(pathOfCopy(copy).toLowerCase())) copy++;
    const entry = { path: pathOfCopy(copy), title, digests: [] };
    this.#takenNames.add(entry.path.toLowerCase());
    this.entries.set(key, entry);
    return entry;
  }

  holds({ path }: Entry): boolean {
    return existsSync(join(this.path, path));
  }

  async digestOf(file: string, { path }: Entry): Promise<string> {
    const hash = createHash('sha256');
    for await (const chunk of createReadStream(file, 'latin1'))
      hash.update(TEXT_FILE.test(path) ? chunk.replaceAll('\r', '') : chunk, 'latin1');
    return hash.digest('hex').slice(0, 32);
  }

  /** The record must hold the digest before this, so that a kill leaves no file of ours that it does not know. */
  async put(entry: Entry, waiting: string, digest: string): Promise<'written' | 'unchanged' | 'edited'> {
    const target = join(this.path, entry.path);
    mkdirSync(dirname(target), { recursive: true });
    if (lstatSync(dirname(target)).isSymbolicLink())
      throw new BridgeError(
        'PERMISSION_DENIED',
        `"${dirname(target)}" is a link, and an export writes through none. Put a folder in its place.`,
      );
    const present = lstatSync(target, { throwIfNoEntry: false });
    if (present) {
      const found = present.isFile() ? await this.digestOf(target, entry) : '';
      if (found === digest) return 'unchanged';
      if (!entry.digests.includes(found) || lstatSync(target).mtimeMs !== present.mtimeMs) return 'edited';
    }
    renameSync(waiting, target);
    return 'written';
  }

  save(): void {
    const text = recordText(this.entries);
    if (text === this.#saved) return;
    const temporary = temporaryIn(this.path);
    writeFileSync(temporary, text, { flag: 'wx' });
    renameSync(temporary, this.#recordPath);
    this.#saved = text;
  }
}
