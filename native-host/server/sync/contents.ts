import pLimit from 'p-limit';
import { hasCode } from '../../../shared/errors.ts';
import { isInRange, shortDigest } from '../../../shared/sync-title.ts';
import { isInSpan } from './plan.ts';
import type { Remote } from './remote.ts';
import type { SyncFile } from './scan.ts';
import { holdsContent, isReady, type Synced } from './synced.ts';

const READS_AT_ONCE = 3;

/** One version of a file. The digest is short, and empty where it is not known. */
export interface Version {
  key: string;
  digest: string;
}

export function versionOf({ key, digest }: SyncFile): Version {
  return { key, digest: shortDigest(digest) };
}

export function baseName(key: string): string {
  return key.slice(key.lastIndexOf('/') + 1);
}

/** Which files each source holds. A title fixes that, so a bundle is read from Google only when its title is new here. */
export class Contents {
  readonly #byTitle = new Map<string, Version[]>();

  constructor(
    private readonly remote: Pick<Remote, 'headers'>,
    private readonly files: SyncFile[],
  ) {}

  remember(title: string, versions: Version[]): void {
    this.#byTitle.set(title, versions);
  }

  async learn(sources: Synced[]): Promise<void> {
    const unread = sources.filter((source) => isReady(source) && !this.#byTitle.has(source.title));
    await pLimit(READS_AT_ONCE).map(unread, (source) => this.#read(source));
  }

  /** A bundle that could not be read is taken to hold some version of every file in its range. */
  of(source: Synced): Version[] {
    const { span, title, digest } = source;
    if (!holdsContent(source)) return [];
    if ('key' in span) return [{ key: span.key, digest }];
    return (
      this.#byTitle.get(title) ??
      this.files.filter((file) => isInSpan(file, span)).map(({ key }) => ({ key, digest: '' }))
    );
  }

  async #read({ id, name, span, title }: Synced): Promise<void> {
    if ('key' in span) return;
    const headers = await this.remote
      .headers(id)
      .catch((error) => (hasCode(error, 'NOT_FOUND', 'INVALID_ARGUMENT') ? [] : Promise.reject(error)));
    const versions = headers
      .filter(({ path }) => path.startsWith(`${name}/`))
      .map(({ path, digest }) => ({ key: path.slice(name.length + 1), digest }))
      .filter(({ key }) => isInRange(key, span));
    if (versions.length) this.remember(title, versions);
  }
}
