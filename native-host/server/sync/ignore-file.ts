import { join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { invalid, messageOf } from '../../../shared/errors.ts';
import { readSettings, systemCode } from '../../files/json-file.ts';

/** As git sets itself up on each system's usual disks. */
const OPTIONS = { allowRelativePaths: true, ignorecase: ['win32', 'darwin'].includes(process.platform) };

/** Rules in the syntax of .gitignore, as seen from a folder. `way` leads there from the rules' own folder. */
export interface Rules {
  matcher: Ignore;
  way: string;
}

export function rulesOf(text: string): Rules[] {
  return text ? [{ matcher: ignore(OPTIONS).add(text), way: '' }] : [];
}

/** A file of rules that cannot be read stops the sync, since it may keep something private. */
export function rulesIn(directory: string, name: string): Rules[] {
  const file = join(directory, name);
  try {
    return rulesOf(readSettings(file)?.replace(/\r\n?/g, '\n') ?? '');
  } catch (error) {
    if (systemCode(error) === 'ENOTDIR') return [];
    throw invalid(`${file} cannot be read (${messageOf(error)}). Mend it; nothing was changed.`);
  }
}

/** The deepest rules come first, and the first with an opinion decides. A folder's name ends in a slash. */
export function isIgnored(rules: Rules[], name: string): boolean {
  for (const { matcher, way } of rules) {
    const { ignored, unignored } = matcher.test(way + name);
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Once a folder is entered, a rule against that folder no longer counts against what it holds. */
export function rulesBelow(rules: Rules[], folderName: string): Rules[] {
  return rules.map(({ matcher, way: above }) => {
    const way = above + folderName;
    if (!matcher.ignores(way)) return { matcher, way };
    return {
      matcher: ignore(OPTIONS)
        .add(matcher)
        .add([`!/${way.replace(/[*?[\\]/g, '\\$&')}`]),
      way,
    };
  });
}
