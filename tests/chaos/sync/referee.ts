import type { Exchange } from '../../simulator/exchange.ts';
import type { Notebook, Source } from '../../simulator/state.ts';
import type { Clone } from './clone.ts';
import type { History } from './history.ts';
import { filesIn, readyIn } from './mirror.ts';
import type { Run } from './runs.ts';

export interface Listing {
  at: number;
  /** The mirror's. */
  sources: Source[];
  allIds: string[];
}

/** A write as it reached Google, with the files in it. */
export interface Write {
  at: number;
  files: [string, string][];
}

const labelOf = ({ id, title }: Source) => `${id.slice(0, 4)} ${title}`;

/** Stands at Google's side. It checks each change as it is applied, and keeps what reports are judged by. */
export class Referee {
  readonly runs: Run[] = [];
  readonly listings: Listing[] = [];
  readonly writes: Write[] = [];
  /** What is not the sync's to touch, with its title. */
  readonly foreign = new Map<Source, string>();

  constructor(
    readonly notebook: Notebook,
    private readonly clones: Clone[],
    readonly history: History,
  ) {
    for (const source of notebook.sources) this.foreign.set(source, source.title);
  }

  get mirror(): Source[] {
    return this.notebook.sources.filter((source) => !this.foreign.has(source));
  }

  async list(exchange: Exchange): Promise<void> {
    const sources = this.mirror.map((source) => ({ ...source }));
    this.listings.push({ at: performance.now(), sources, allIds: this.notebook.sources.map(({ id }) => id) });
    await exchange.proceed();
  }

  hear({ call, params }: Exchange): void {
    const specs: any[] = call === 'izAoDd' ? params[0] : [];
    const files = specs.flatMap(([, [title, text]]) => filesIn({ title, text }));
    this.writes.push({ at: performance.now(), files });
  }

  /** Gives the way to reply, and the new sources. */
  async apply(exchange: Exchange) {
    const before = this.mirror;
    const wasReady = readyIn(before);
    const reply = await exchange.apply();
    const after = this.mirror;
    const added = after.filter((source) => !before.includes(source));
    const removed = before.filter((source) => !after.includes(source));
    this.history.log(`Google adds [${added.map(labelOf)}], removes [${removed.map(labelOf)}]`);
    this.history.tally['changes checked']++;
    const isReady = readyIn(after);
    for (const path of wasReady.keys()) if (!isReady.has(path)) this.#judgeLoss(path);
    this.#checkForeign();
    return { reply, added };
  }

  /** A run that read its folder before the file came back cannot know of it. */
  #judgeLoss(path: string): void {
    if (!this.clones.every(({ files }) => files.has(path))) return;
    const now = performance.now();
    const views = this.runs.filter(({ lastEffect }) => lastEffect >= now).flatMap(({ views }) => views);
    if (views.every((files) => files.has(path))) this.history.fail('files left without a version', path);
    else this.history.tally['removed on an earlier scan']++;
  }

  #checkForeign(): void {
    for (const [source, title] of this.foreign) {
      if (this.notebook.sources.includes(source) && source.title === title) continue;
      this.history.fail('foreign sources touched', title);
      this.foreign.delete(source);
    }
  }
}
