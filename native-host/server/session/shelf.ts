import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { once } from '../../../shared/async.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { configPath } from '../../files/config-folder.ts';
import { isRunning } from '../../ipc/announcements.ts';

const KEPT_MS = 15 * 60_000;

/** Downloads that wait for an HTTP client to fetch them. */
export class Shelf {
  readonly #files = new LRUCache<string, string>({
    max: LIMITS.httpDownloads,
    ttl: KEPT_MS,
    ttlAutopurge: true,
    dispose: (file) => rmSync(file, { force: true }),
  });

  readonly folder = once(() => {
    const all = configPath('cache', 'downloads');
    const own = join(all, `${process.pid}`);
    const clear = (folder: string) => rmSync(folder, { recursive: true, force: true });
    mkdirSync(all, { recursive: true, mode: 0o700 });
    for (const pid of readdirSync(all)) if (!isRunning(Number(pid))) clear(join(all, pid));
    process.on('exit', () => clear(own));
    return own;
  });

  put(file: string): { urlPath: string; expiresAt: Date } {
    const urlPath = `/downloads/${randomUUID()}/${encodeURIComponent(basename(file))}`;
    this.#files.set(urlPath, file);
    return { urlPath, expiresAt: new Date(Date.now() + KEPT_MS) };
  }

  get(urlPath: string): string | undefined {
    return this.#files.peek(urlPath);
  }
}
