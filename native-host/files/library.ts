import * as z from 'zod';
import { Email } from '../../shared/allowlist.ts';
import { invalid, messageOf } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import { NotebookId } from '../../shared/notebook-link.ts';
import { jsonText } from '../../shared/text.ts';
import { describeIssue, typedKey, withLooseKeys } from '../../shared/typed-by-hand.ts';
import { configPath } from './config-folder.ts';
import { parseJsonc, readSettings, writePrivate } from './json-file.ts';
import { setInJsonc } from './jsonc-edit.ts';

const text = z.string().trim().optional();
const words = z.array(z.string().trim()).optional();
const About = z.object({
  name: text,
  description: text,
  topics: words,
  use_cases: words,
  tags: words,
  content_types: words,
  /** Its id in notebooklm-mcp. */
  slug: text,
});
export type About = z.infer<typeof About>;

/** notebooklm-mcp's library fits this too: its `id` is a slug, and its `url` names the notebook. */
const Library = withLooseKeys(
  z.object({
    notebooks: z
      .array(withLooseKeys(About.extend({ id: z.string().optional(), url: z.string().optional() })))
      .default([]),
    active_notebook_id: z.string().optional(),
  }),
);

export interface LibraryEntry {
  /** Absent when the entry names no notebook that we can reach; `problem` then says why. */
  id?: string;
  problem?: string;
  about: About;
  /** It was the one that notebooklm-mcp used by default. */
  isActive: boolean;
}

export function libraryPath(account: string): string {
  return configPath('accounts', Email.parse(account), 'library.json');
}

export function readLibrary(path: string): LibraryEntry[] {
  try {
    const parsed = Library.safeParse(parseJsonc(readSettings(path) ?? '') ?? {});
    if (!parsed.success) throw invalid(describeIssue(parsed.error.issues[0]));
    return parsed.data.notebooks.map(({ id, url, ...about }) => {
      const { data, error } = NotebookId.safeParse(url ?? id ?? '');
      return {
        id: data,
        problem: error?.issues[0]?.message,
        about: url && id && !NotebookId.safeParse(id).success ? { ...about, slug: id } : about,
        isActive: id !== undefined && id === parsed.data.active_notebook_id,
      };
    });
  } catch (error) {
    throw invalid(`${path} cannot be read (${messageOf(error)}), and is left as it is. Mend it and try again.`);
  }
}

/** Sets the given fields and leaves the rest of the file as it is. With `keepOwn`, a field that is there already stays. */
export function describeNotebook(account: string, id: string, about: About, keepOwn = false): void {
  const path = libraryPath(account);
  const entries = readLibrary(path);
  const index = entries.findIndex((entry) => entry.id === id);
  const before = readSettings(path) || jsonText({ version: 1, notebooks: [] });
  const [key, typed] = typedKey(parseJsonc(before), 'notebooks');
  const fields = Object.entries(about).filter(
    ([name, value]) => value !== undefined && !(keepOwn && name in (entries[index]?.about ?? {})),
  );
  let after = before;
  if (!Array.isArray(typed)) after = setInJsonc(before, [key], [{ id, ...about }]);
  else if (index < 0) after = setInJsonc(before, [key, -1], { id, ...about });
  else {
    for (const [name, value] of fields) after = setInJsonc(after, [key, index, typedKey(typed[index], name)[0]], value);
  }
  if (Buffer.byteLength(after) > LIMITS.settingsFileBytes)
    throw invalid(`${path} is full. Remove some of its entries.`);
  if (after !== before) writePrivate(path, after);
}
