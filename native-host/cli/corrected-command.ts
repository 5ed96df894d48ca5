import { parse, resolve } from 'node:path';
import * as z from 'zod';
import type { ErrorBody } from '../../shared/errors.ts';
import { ownCommand } from '../../shared/own-command.ts';
import { expandHome, foldersUp, realFolder } from '../files/project.ts';
import { permittedPath, realPath } from '../files/roots.ts';
import { typedWord } from '../install/command-line.ts';

const Refusal = z.object({
  reason: z.enum(['outside_roots', 'no_project']),
  path: z.string(),
  roots: z.array(z.string()).default([]),
});

/** The narrowest folder that would let the path through, if any would. */
function rootFor({ path, roots }: z.infer<typeof Refusal>): string | undefined {
  try {
    const wanted = realPath(resolve(roots[0] ?? '.', expandHome(path)));
    const root = foldersUp(wanted).find((folder) => realFolder(folder));
    if (!root || root === parse(root).root) return undefined;
    // Seen from above too, or the advice would be to make a root of a folder of secrets.
    permittedPath(wanted, [parse(root).root]);
    return permittedPath(path, [...roots, root]) === wanted ? root : undefined;
  } catch {
    return undefined;
  }
}

/** Adds the command that would have worked to the refusal of a path for its folder. */
export function withCorrectedCommand(error: ErrorBody, args: string[]): ErrorBody {
  const refusal = Refusal.safeParse(error).data;
  const root = refusal && rootFor(refusal);
  if (!root) return error;
  const flagsEnd = args.includes('--') ? args.indexOf('--') : args.length;
  const words = args.toSpliced(flagsEnd, 0, '--root', root).map((word) => typedWord(word));
  return { ...error, lines: [`  ${ownCommand(words.join(' '))}`] };
}
