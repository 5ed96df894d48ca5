import * as z from 'zod';
import { invalid, messageOf } from '../../shared/errors.ts';
import { NotebookId } from '../../shared/notebook-link.ts';
import { jsonText } from '../../shared/text.ts';
import { configPath } from './config-folder.ts';
import { parseJsonc, readSettings, writePrivate } from './json-file.ts';
import { foldersUp } from './project.ts';

const Used = z.object({ id: NotebookId, title: z.string() });
type Used = z.infer<typeof Used>;

/** In the config folder, so that a cloned repository cannot choose a notebook for anyone. */
function path(): string {
  return configPath('folders.json');
}

function readAll(): Record<string, Used> {
  try {
    return z.record(z.string(), Used).parse(parseJsonc(readSettings(path()) ?? '') ?? {});
  } catch (error) {
    throw invalid(`${path()} cannot be read (${messageOf(error)}). Delete it and run "use" again.`);
  }
}

/** What a person chose for this folder, or for the nearest one above it. */
export function usedIn(start: string): (Used & { folder: string }) | undefined {
  const all = readAll();
  for (const folder of foldersUp(start)) {
    const used = all[folder];
    if (used) return { ...used, folder };
  }
  return undefined;
}

export function saveUsed(folder: string, notebook: Used | undefined): void {
  writePrivate(path(), jsonText({ ...readAll(), [folder]: notebook }));
}
