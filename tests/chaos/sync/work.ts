import type { seeded } from '../../support/random.ts';
import type { Clone, Files } from './clone.ts';
import type { History } from './history.ts';

/** What people do in two clones of one repository. No two edits give the same text. */
export class Work {
  #serial = 0;
  /** The branch that is not checked out. */
  #otherBranch: Files;

  constructor(
    private readonly clones: [Clone, Clone],
    count: number,
    private readonly random: ReturnType<typeof seeded>,
    private readonly history: History,
  ) {
    const files = new Map(Array.from({ length: count }, () => [this.#newPath(), this.#newText()]));
    for (const clone of clones) clone.become(files);
    const branch = new Map(files);
    for (const path of files.keys()) if (random.chance(0.35)) branch.set(path, this.#newText());
    this.#move(branch);
    this.#otherBranch = branch;
  }

  /** Each clone changes in its own way, mostly after one has pulled from the other. */
  goOn(): void {
    const [puller, origin] = this.random.chance(0.5) ? this.clones : [this.clones[1], this.clones[0]];
    if (this.random.chance(0.7)) {
      this.history.log(`${puller.name} pulls`);
      puller.become(origin.files);
    }
    for (const clone of this.clones) this.change(clone);
  }

  change(clone: Clone, kind = this.random.pick(['edits', 'edits', 'edits', 'moves', 'checkouts'] as const)): void {
    let files = new Map(clone.files);
    if (kind === 'checkouts') [files, this.#otherBranch] = [new Map(this.#otherBranch), files];
    else if (kind === 'moves') this.#move(files);
    else this.#edit(files);
    const paths = new Set([...files.keys(), ...clone.files.keys()]);
    const changed = [...paths].filter((path) => files.get(path) !== clone.files.get(path));
    this.history.tally[kind]++;
    this.history.log(`${clone.name} ${kind}: ${changed.map((path) => `${path}=${files.get(path) ?? 'gone'}`)}`);
    clone.become(files);
  }

  #edit(files: Map<string, string>): void {
    const paths = [...files.keys()];
    // Both clones often edit the first file, so that their versions meet.
    if (this.random.chance(0.5)) files.set(paths[0]!, this.#newText());
    files.set(this.random.pick(paths), this.#newText());
    if (this.random.chance(0.2)) files.set(this.#newPath(), this.#newText());
    if (this.random.chance(0.2)) files.delete(this.random.pick(paths));
  }

  /** One file, or its whole folder. */
  #move(files: Map<string, string>): void {
    const one = this.random.pick([...files.keys()]);
    const from = this.random.chance(0.5) ? one : one.replace(/[^/]+$/, '');
    const to = this.#newFolder(this.#serial++);
    for (const [path, text] of [...files].filter(([path]) => path.startsWith(from))) {
      files.delete(path);
      files.set(path.replace(/^[^/]+/, to), text);
    }
  }

  #newFolder(number: number): string {
    return `${this.random.pick([...'adhmrw'])}${number}`;
  }

  #newPath(): string {
    return `${this.#newFolder(0)}/f${this.#serial++}.md`;
  }

  #newText(): string {
    return `v${this.#serial++}`;
  }
}
