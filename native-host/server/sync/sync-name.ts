import { homedir } from 'node:os';
import { basename, dirname, relative, sep } from 'node:path';
import { invalid } from '../../../shared/errors.ts';
import { keyOf, MOST_NAME_PARTS } from '../../../shared/sync-title.ts';
import { asProject, isWithin, repositoryOf } from '../../files/project.ts';
import type { Roots } from '../../files/roots.ts';

/** Many a --root is called "docs", so its parent is part of the name too. */
function defaultName(folder: string, project: string | undefined, roots: Roots): string {
  // A repository gives the same name from whichever of its folders the sync is started.
  const repository = asProject(repositoryOf(folder));
  const root = repository ?? roots.find((root) => isWithin(root, folder)) ?? folder;
  const parent = repository || root === project || dirname(root) === homedir() ? '' : basename(dirname(root));
  return [parent, basename(root), ...relative(root, folder).split(sep)].join('/');
}

export function syncName(given: string | undefined, folder: string, project: string | undefined, roots: Roots): string {
  const parts = (given ?? defaultName(folder, project, roots))
    .split('/')
    .map((part) => part.trim())
    .filter(Boolean);
  if (!parts.length || parts.length > MOST_NAME_PARTS)
    throw invalid(`Give a name of 1 to ${MOST_NAME_PARTS} parts, such as "myrepo/docs".`);
  return keyOf(parts.join('/'));
}
