import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import * as z from 'zod';
import { invalid, messageOf } from '../../shared/errors.ts';
import { NotebookId } from '../../shared/notebook-link.ts';
import { jsonText } from '../../shared/text.ts';
import { describeIssue, withLooseKeys } from '../../shared/typed-by-hand.ts';
import { parseJsonc, readSettings } from './json-file.ts';
import { asProject, foldersUp, isWithin, repositoryOf } from './project.ts';

const FILE = '.notebook_mcp.json';
const Binding = withLooseKeys(z.looseObject({ notebook_id: NotebookId.optional(), title: z.string().optional() }));

/** It comes with a cloned repository, so nothing in it is trusted or shown. */
function readIn(project: string): { binding?: z.infer<typeof Binding>; problem?: string } {
  const path = join(project, FILE);
  try {
    if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) throw invalid('it is a link');
    const parsed = Binding.safeParse(parseJsonc(readSettings(path) ?? '') ?? {});
    if (!parsed.success) throw invalid(describeIssue(parsed.error.issues[0]));
    return { binding: parsed.data };
  } catch (error) {
    return { problem: `${path} is ignored and left as it is (${messageOf(error)}). Mend or delete it.` };
  }
}

/** The project's own, or else the nearest one above it in its repository. */
export function readBinding(project: string): ReturnType<typeof readIn> {
  const top = repositoryOf(project) ?? project;
  const above = foldersUp(project).filter((folder) => isWithin(top, folder) && asProject(folder));
  return readIn(above.find((folder) => existsSync(join(folder, FILE))) ?? project);
}

/** Writes in the project folder alone. Gives the reason if it could not be saved. */
export function saveBinding(project: string, notebook_id: string, title: string): string | undefined {
  const { binding, problem } = readIn(project);
  const inForce = readBinding(project).binding;
  if (problem || (inForce?.notebook_id === notebook_id && inForce.title === title)) return problem;
  try {
    writeFileSync(
      join(project, FILE),
      jsonText({ ...binding, notebook_id, title, updated_at: Math.floor(Date.now() / 1000) }),
      { timeout: 200 },
    );
    return undefined;
  } catch (error) {
    return `${FILE} could not be written: ${messageOf(error)}`;
  }
}
