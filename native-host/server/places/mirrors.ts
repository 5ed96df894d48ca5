import { readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { failure } from '../../../shared/errors.ts';
import { keyOf, parseSyncTitle } from '../../../shared/sync-title.ts';
import { isWithin } from '../../files/project.ts';
import { permittedPath, type Roots } from '../../files/roots.ts';
import type { Version } from '../sync/contents.ts';
import { type Lease, readLeases, versionsIn } from '../sync/lease.ts';

/** A source that a folder on this machine feeds. */
export interface Fed {
  title: string;
  folder: string;
  name: string;
  isBundle: boolean;
  versions: Version[];
}

const MAY_DIFFER_FROM_NAME = /[^ -~]|%/;

function isPermitted(path: string, roots: Roots): boolean {
  try {
    return Boolean(permittedPath(path, roots));
  } catch {
    return false;
  }
}

function fedBy({ folder, name, titles, contents }: Lease, title: string): Fed | undefined {
  const parsed = parseSyncTitle(title);
  if (!parsed || !titles.includes(parsed.title)) return undefined;
  const { span, digest } = parsed;
  if ('key' in span) return { title, folder, name, isBundle: false, versions: [{ key: span.key, digest }] };
  const files = contents.find((each) => each.title === parsed.title)?.files;
  return files && { title, folder, name, isBundle: true, versions: versionsIn(files) };
}

/** The mirrors in one notebook whose folders this session may read. */
export class Mirrors {
  readonly #leases: Lease[];

  constructor(
    notebookId: string,
    readonly roots: Roots,
    private readonly project: string | undefined,
  ) {
    // Two clones can feed one mirror, and the one that is being worked in is meant.
    const isAway = ({ folder }: Lease) => Number(!project || !isWithin(project, folder));
    this.#leases = readLeases(notebookId)
      .filter(({ folder }) => isPermitted(folder, roots))
      .sort((a, b) => isAway(a) - isAway(b));
  }

  feeding(title: string): Fed | undefined {
    return this.#leases.map((lease) => fedBy(lease, title)).find(Boolean);
  }

  bundles(): Fed[] {
    return this.#leases.flatMap((lease) =>
      lease.contents.flatMap(({ title, files }) => (files.length > 1 && fedBy(lease, title)) || []),
    );
  }

  /** Undoes `keyOf`, by looking for the names that give this key. */
  pathOf({ folder }: Fed, key: string): string {
    if (!MAY_DIFFER_FROM_NAME.test(key)) return join(folder, key);
    return key.split('/').reduce((parent, part) => join(parent, this.#nameIn(parent, part) ?? part), folder);
  }

  #nameIn(parent: string, part: string): string | undefined {
    if (!MAY_DIFFER_FROM_NAME.test(part)) return part;
    try {
      const names = readdirSync(permittedPath(parent, this.roots));
      return names.includes(part) ? part : names.find((name) => keyOf(name) === part);
    } catch {
      return undefined;
    }
  }

  shown(path: string): string {
    return this.project && isWithin(this.project, path) ? relative(this.project, path).replaceAll(sep, '/') : path;
  }

  /** The sources that hold this file, or a file in this folder. */
  holding<Source extends { title: string }>(given: string, sources: Source[]): Source[] {
    const path = permittedPath(given, this.roots);
    function holds({ folder, versions }: Fed): boolean {
      if (isWithin(path, folder)) return true;
      const wanted = keyOf(relative(folder, path).replaceAll(sep, '/'));
      return versions.some(({ key }) => key === wanted || key.startsWith(`${wanted}/`));
    }
    const found = sources.filter(({ title }) => this.#leases.flatMap((lease) => fedBy(lease, title) ?? []).some(holds));
    if (!found.length) throw failure('path_not_synced', { path: given });
    return found;
  }
}
