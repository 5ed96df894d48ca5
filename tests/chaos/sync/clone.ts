import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Rig } from '../../support/rig.ts';

/** The text of each path. */
export type Files = ReadonlyMap<string, string>;

/** A folder that remembers what it held, and when. */
export class Clone {
  readonly #states: { files: Files; from: number; until: number }[] = [];
  files: Files = new Map();

  constructor(
    private readonly rig: Rig,
    readonly name: string,
  ) {}

  become(files: Files): void {
    const from = performance.now();
    const place = (path: string) => join(this.rig.project, this.name, path);
    for (const [path, text] of files) {
      if (this.files.get(path) === text) continue;
      mkdirSync(dirname(place(path)), { recursive: true });
      // A file is never seen half written, though the folder may be.
      renameSync(this.rig.write('unsaved', text), place(path));
    }
    for (const path of this.files.keys()) if (!files.has(path)) rmSync(place(path));
    const last = this.#states.at(-1);
    if (last) last.until = performance.now();
    this.#states.push({ files, from, until: Number.POSITIVE_INFINITY });
    this.files = files;
  }

  heldBetween(start: number, end: number): Files[] {
    return this.#states.filter(({ from, until }) => from <= end && until >= start).map(({ files }) => files);
  }
}
