import { setImmediate as letOthersRun } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Place, Traced } from '../../../shared/contracts/places.ts';
import type { Version } from '../sync/contents.ts';
import { type Edition, editionOfFiles, editionOfGoogle, findIn } from './edition.ts';
import { follow } from './follow.ts';
import { gistOf, linesOf, type Stretch } from './gist.ts';
import { type LocalFile, LocalFiles } from './local-file.ts';
import type { Fed, Mirrors } from './mirrors.ts';

const CHARS_KEPT = 32_000_000;

/** By title, which holds a digest, or for Google's text by source and revision. So no entry goes out of date. */
const editions = new LRUCache<string, Edition>({
  maxSize: CHARS_KEPT,
  sizeCalculation: ({ gist, blocks }) => gist.length * (blocks ? 3 : 1) + 1,
});

type Trace = NonNullable<Traced['trace']>;
export type ReadBlocks = (sourceId: string) => Promise<{ start: number; text: string }[]>;

/** Finds the passages of one answer or search in the local files. */
export class Locator {
  readonly #files: LocalFiles;
  readonly #read = new Map<string, LocalFile & { gist?: string }>();
  readonly #askedFor = new Set<string>();

  constructor(
    private readonly mirrors: Mirrors,
    private readonly readBlocks: ReadBlocks,
  ) {
    this.#files = new LocalFiles(mirrors.roots);
  }

  async place(sourceId: string, title: string, trace: Trace): Promise<Place> {
    const fed = this.mirrors.feeding(title);
    const single = fed?.isBundle ? undefined : fed?.versions[0];
    if (!fed) return {};
    if (single && (await this.#file(fed, single)).text === undefined) return this.#inFile(fed, single);

    const { edition, found } = await this.#find(sourceId, fed, trace);
    const [first, ...continues] = edition && found ? await this.#inFiles(fed, edition, found, trace.text) : [];
    if (!first) return single ? this.#inFile(fed, single) : {};
    return continues.length ? { ...first, continues } : first;
  }

  async #inFiles(fed: Fed, edition: Edition, found: Stretch, passage: string): Promise<Place[]> {
    const places: Place[] = [];
    for (const file of edition.files) {
      const part = {
        from: Math.max(found.from, file.from) - file.from,
        to: Math.min(found.to, file.to) - file.from,
      };
      if (part.from >= part.to) continue;
      const { text, gist } = await this.#withGist(fed, file);
      const now = follow(edition.gist.slice(file.from, file.to), gist, part);
      places.push({ ...(await this.#inFile(fed, file)), ...(now && linesOf(text, now, passage)) });
    }
    return places;
  }

  async #find(
    sourceId: string,
    fed: Fed,
    { text, start, revision }: Trace,
  ): Promise<{ edition?: Edition; found?: Stretch }> {
    const key = `${sourceId} ${revision}`;
    const known = editions.get(key) ?? (await this.localEdition(fed));
    const found = known && findIn(known, text, start);
    if (found || known?.blocks || !gistOf(text) || this.#askedFor.has(key)) return { edition: known, found };

    this.#askedFor.add(key);
    // The answer has cost quota, and is worth having without its lines.
    const blocks = await this.readBlocks(sourceId).catch(() => undefined);
    if (!blocks) return {};
    const edition = editionOfGoogle(fed, blocks);
    editions.set(key, edition);
    return { edition, found: findIn(edition, text, start) };
  }

  /** Once a file has changed, the files no longer tell how often a passage stood in the source. */
  async localEdition(fed: Fed): Promise<Edition | undefined> {
    if (editions.has(fed.title)) return editions.get(fed.title);
    const texts = [];
    for (const version of fed.versions) {
      const { state, text } = await this.#file(fed, version);
      if (state !== 'unchanged' || text === undefined) return undefined;
      texts.push({ ...version, text });
    }
    const edition = editionOfFiles(fed, texts);
    editions.set(fed.title, edition);
    return edition;
  }

  async #file(fed: Fed, { key, digest }: Version) {
    const id = `${digest} ${fed.folder}/${key}`;
    const file: LocalFile & { gist?: string } =
      this.#read.get(id) ?? (await this.#files.read(this.mirrors.pathOf(fed, key), digest));
    this.#read.set(id, file);
    return file;
  }

  async #withGist(fed: Fed, version: Version) {
    const file = await this.#file(fed, version);
    const { text = '' } = file;
    file.gist ??= gistOf(text);
    return { text, gist: file.gist };
  }

  async #inFile(fed: Fed, version: Version): Promise<Place> {
    const path = this.mirrors.shown(this.mirrors.pathOf(fed, version.key));
    return { path, file: (await this.#file(fed, version)).state };
  }
}

/** Reads bundles until as many as are kept have been read. */
export async function readAhead(mirrors: Mirrors, signal: AbortSignal): Promise<void> {
  let chars = 0;
  for (const bundle of mirrors.bundles()) {
    if (chars > CHARS_KEPT * 0.9) return;
    await letOthersRun(undefined, { signal });
    const edition = await new Locator(mirrors, async () => []).localEdition(bundle);
    chars += edition?.gist.length ?? 0;
  }
}
