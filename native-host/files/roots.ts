import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { BridgeError, failure, invalid } from '../../shared/errors.ts';
import { configPath } from './config-folder.ts';
import { expandHome, isWithin, realFolder } from './project.ts';
import { secretFileName, secretName } from './secret-names.ts';

/** Where files may come from or go to, as real paths. A relative path starts at the first. */
export type Roots = string[];

/** With links resolved as far as the path exists. */
export function realPath(path: string): string {
  return existsSync(path) || dirname(path) === path
    ? realpathSync.native(path)
    : join(realPath(dirname(path)), basename(path));
}

function secretBelow(root: string, path: string): string | undefined {
  const onTheWay = relative(root, path).split(sep).map(secretName).find(Boolean);
  const isFile = existsSync(path) && statSync(path).isFile();
  return onTheWay ?? (isFile ? secretFileName(basename(path), basename(dirname(path))) : undefined);
}

/** The real path, if it is below a root and nothing on the way there is secret. It need not exist, but its root must, unless that is `madeOnDemand`. */
export function permittedPath(given: string, roots: Roots, madeOnDemand?: string): string {
  if (given.includes('\0')) throw invalid('A path cannot hold a NUL character.');
  if (/^\w{2,}:\/\//.test(given)) throw invalid('Give a local path, not a URL.');
  const [base] = roots;
  if (!base) throw failure('no_project', { path: given });
  const path = expandHome(given);
  const typed = isAbsolute(path) ? resolve(path) : resolve(base, path);
  const real = realPath(typed);
  const holding = isWithin(realPath(configPath()), real) ? [] : roots.filter((root) => isWithin(root, real));
  if (!holding.length) throw failure('outside_roots', { path: given, roots });
  if (!holding.some((root) => root === madeOnDemand || realFolder(root)))
    throw invalid(`The folder ${holding[0]} is not there. Plug in its drive, or correct --root.`);
  const secrets = holding.map(
    (root) => secretBelow(root, real) ?? (isWithin(root, typed) ? secretBelow(root, typed) : undefined),
  );
  if (secrets.every(Boolean))
    throw new BridgeError(
      'PERMISSION_DENIED',
      `"${given}" is or lies in ${secrets[0]}, which may hold secrets. Those are never read or written.`,
    );
  return real;
}
