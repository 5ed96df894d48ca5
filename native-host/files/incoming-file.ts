import { randomUUID } from 'node:crypto';
import { readdirSync, rmSync } from 'node:fs';
import { type FileHandle, mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { BridgeError } from '../../shared/errors.ts';
import { head } from '../../shared/text.ts';
import { systemCode } from './json-file.ts';

const TITLE_CHARS = 60;
const TEMPORARY_NAME = /^\.[0-9a-f-]{36}\.part$/;
const unfinished = new Set<string>();

process.on('exit', () => {
  for (const path of unfinished) rmSync(path, { force: true });
});

/** Letters and digits only, and ending in the id, so that no title can steer the path or become a file that tools obey. */
export function nameEndingInId(title: string, id: string, copy = 1): string {
  const words = head(title.normalize(), TITLE_CHARS).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const shortId = id
    .replace(/[^0-9a-z]/g, '')
    .slice(0, 8)
    .padEnd(8, '0');
  return [...words, ...(copy > 1 ? [copy] : []), shortId].join('-');
}

export function temporaryIn(folder: string): string {
  return join(folder, `.${randomUUID()}.part`);
}

/** What a process that was killed left in a folder of ours. */
export function removeUnfinished(folder: string): void {
  for (const name of readdirSync(folder)) if (TEMPORARY_NAME.test(name)) rmSync(join(folder, name), { force: true });
}

/** A download on its way to a folder. Neither exists until the first bytes come. */
export class IncomingFile {
  readonly #temporary: string;
  #file?: Promise<FileHandle>;

  constructor(private readonly folder: string) {
    this.#temporary = temporaryIn(folder);
  }

  readonly write = async (offset: number, bytes: Buffer): Promise<void> => {
    try {
      const file = await this.#opened();
      for (let done = 0; done < bytes.length; )
        done += (await file.write(bytes, done, bytes.length - done, offset + done)).bytesWritten;
    } catch (error) {
      throw new BridgeError(
        'PERMISSION_DENIED',
        `${this.folder} cannot be written to (${systemCode(error)}). Check that it is a folder, its permissions and the free space.`,
      );
    }
  };

  /** Gives the path where the whole file waits, until it is moved or tidied. */
  async finish(size: number): Promise<string> {
    const file = await this.#opened();
    // A download that began anew after a lost link may have left more.
    await file.truncate(size);
    await file.close();
    return this.#temporary;
  }

  /** Takes the first name that is free. */
  async keep(size: number, naming: { title: string; id: string; extension: string }): Promise<string> {
    await this.finish(size);
    for (let copy = 1; ; copy++) {
      const path = join(this.folder, `${nameEndingInId(naming.title, naming.id, copy)}.${naming.extension}`);
      const isFree = await writeFile(path, '', { flag: 'wx' }).then(
        () => true,
        (error) => (systemCode(error) === 'EEXIST' ? false : Promise.reject(error)),
      );
      if (isFree) return rename(this.#temporary, path).then(() => path);
    }
  }

  async tidy(): Promise<void> {
    const file = await this.#file?.catch(() => undefined);
    await file?.close();
    if (file) await rm(this.#temporary, { force: true });
    unfinished.delete(this.#temporary);
  }

  #opened(): Promise<FileHandle> {
    this.#file ??= mkdir(this.folder, { recursive: true }).then(() => {
      unfinished.add(this.#temporary);
      return open(this.#temporary, 'wx');
    });
    return this.#file;
  }
}
