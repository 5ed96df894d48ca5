import { createHash } from 'node:crypto';
import { once } from '../../../shared/async.ts';
import type { Reply, WireInput } from '../../../shared/contracts/index.ts';
import { nameEndingInId } from '../../files/incoming-file.ts';
import type { ExportFolder } from './folder.ts';
import { type Item, indexPage, type Mention, pageOpening } from './pages.ts';
import type { Entry } from './record.ts';

/** One file as it should be: its opening, and then what the worker gives. */
export interface Planned {
  entry: Entry;
  opening: string;
  content?: Omit<WireInput<'export_files'>['files'][number], 'handle'>;
  /** Absent when only reading it can tell whether it has changed. */
  stamp?: string;
}

const INDEX = 'index';
const byTitle = once(() => new Intl.Collator('en', { numeric: true }));

function keyOf({ section, id }: Pick<Item, 'section' | 'id'>, format?: string): string {
  return format ? `files/${id}.${format}` : `${section}/${id}`;
}

function stampOf(revision: string | undefined, opening: string): string | undefined {
  return revision && createHash('sha256').update(`${revision}\n${opening}`).digest('hex').slice(0, 16);
}

/** A page links only to files that are there, so each group is planned once those above it are written. */
export class Plan {
  constructor(
    private readonly listing: Reply<'export_list'>,
    private readonly folder: ExportFolder,
  ) {}

  sourcesAndNotes(): Planned[] {
    return [...this.#available('sources'), ...this.#available('notes')].map((item) => this.#page(item));
  }

  attachments(kind: 'text' | 'media'): Planned[] {
    return this.#available('studio').flatMap((item) =>
      item.attachments
        .filter(({ is_media }) => is_media === (kind === 'media'))
        .map(({ format }) => ({
          entry: this.#entry(item, format),
          opening: '',
          content: { section: item.section, id: item.id, format },
          stamp: stampOf(item.revision, item.title),
        })),
    );
  }

  studioPages(): Planned[] {
    return this.#available('studio').map((item) =>
      this.#page(item, {
        Files: item.attachments.map(({ format }) => ({ title: format, path: this.#pathOf(keyOf(item, format)) })),
        'Made from': this.#mentions(this.#in('sources').filter(({ id }) => item.source_ids?.includes(id))),
      }),
    );
  }

  index(): Planned {
    const { notebook_id, notebook_title, items } = this.listing;
    const listed = new Set([INDEX, ...items.map((item) => keyOf(item))]);
    const gone = [...this.folder.entries]
      .filter(([key, entry]) => !listed.has(key) && !key.startsWith('files/') && this.folder.holds(entry))
      .map(([, entry]) => entry);
    const opening = indexPage(notebook_title, notebook_id, {
      Sources: this.#mentions(this.#in('sources')),
      Notes: this.#mentions(this.#in('notes')),
      Studio: this.#mentions(this.#in('studio')),
      'No longer in the notebook': gone.sort((a, b) => byTitle().compare(a.path, b.path)),
    });
    const entry = this.folder.entryFor(INDEX, 'Index', (copy) => `${nameEndingInId('Index', notebook_id, copy)}.md`);
    return { entry, opening, stamp: stampOf(INDEX, opening) };
  }

  #in(section: Item['section']): Item[] {
    return this.listing.items.filter((item) => item.section === section);
  }

  #available(section: Item['section']): Item[] {
    return this.#in(section).filter(({ obstacle }) => !obstacle);
  }

  #entry(item: Item, format?: string): Entry {
    const name = (copy: number) => nameEndingInId(item.title || item.kind, item.id, copy);
    return this.folder.entryFor(keyOf(item, format), item.title, (copy) =>
      format ? `files/${name(copy)}.${format}` : `${item.section}/${name(copy)}.md`,
    );
  }

  #page(item: Item, related?: Record<string, Mention[]>): Planned {
    const opening = pageOpening(item, this.listing.notebook_id, related);
    const content = item.has_text ? { section: item.section, id: item.id } : undefined;
    return { entry: this.#entry(item), opening, content, stamp: stampOf(item.revision, opening) };
  }

  #pathOf(key: string): string | undefined {
    const entry = this.folder.entries.get(key);
    return entry && this.folder.holds(entry) ? entry.path : undefined;
  }

  /** By title, so that no change in Google's order rewrites a page. */
  #mentions(items: Item[]): Mention[] {
    return items
      .toSorted((a, b) => byTitle().compare(a.title, b.title) || byTitle().compare(a.id, b.id))
      .map((item) => ({ title: item.title, path: this.#pathOf(keyOf(item)) }));
  }
}
