import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { shortDigest } from '../../../shared/sync-title.ts';
import { permittedPath, type Roots } from '../../files/roots.ts';
import { isDocument, openUpload, readText } from '../../files/source-file.ts';
import { digestOfText } from '../sync/scan.ts';

export interface LocalFile {
  state: 'unchanged' | 'changed' | 'missing';
  /** A document has none, and neither has a file that cannot be read. */
  text?: string;
}

/** Reads synced files as they are now, and nothing outside the roots. */
export class LocalFiles {
  readonly #realFolders = new Map<string, string>();

  constructor(private readonly roots: Roots) {}

  async read(path: string, syncedDigest: string): Promise<LocalFile> {
    const stateOf = (digest: string) => (shortDigest(digest) === syncedDigest ? 'unchanged' : 'changed');
    try {
      if (!isDocument(path)) {
        const text = this.#text(path);
        return { state: stateOf(digestOfText(text)), text };
      }
      const { sha256, close } = await openUpload(permittedPath(path, this.roots));
      close();
      return { state: stateOf(sha256) };
    } catch {
      return { state: existsSync(path) ? 'changed' : 'missing' };
    }
  }

  /** A bundle has hundreds of files, so each folder is checked once. A link does not open that way, and is checked by itself. */
  #text(path: string): string {
    const folder = this.#realFolders.get(dirname(path)) ?? permittedPath(dirname(path), this.roots);
    this.#realFolders.set(dirname(path), folder);
    try {
      return readText(join(folder, basename(path)));
    } catch {
      return readText(permittedPath(path, this.roots));
    }
  }
}
