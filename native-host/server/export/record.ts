import { join } from 'node:path';
import * as z from 'zod';
import { invalid, messageOf } from '../../../shared/errors.ts';
import { jsonText } from '../../../shared/text.ts';
import { nameEndingInId } from '../../files/incoming-file.ts';
import { readSettings } from '../../files/json-file.ts';

const MOST_BYTES = 2 ** 26;
/** The record travels with the folder, so its paths are held to the form that we give them. */
const OWN_PATH = /^((sources|notes|studio|files)\/)?([\p{L}\p{M}\p{N}]+-)*[0-9a-z]{8}\.[0-9a-z]+$/u;

const Entry = z.object({
  path: z.string().regex(OWN_PATH),
  title: z.string(),
  /** Of what we wrote there. While a new version is put in place, either counts as ours. */
  digests: z.array(z.string()),
  /** Stands for all that the file was made from. */
  stamp: z.string().optional(),
});
export type Entry = z.infer<typeof Entry>;

const ExportRecord = z.object({ version: z.literal(1), files: z.record(z.string(), Entry) });

export function recordPath(folder: string, notebookId: string): string {
  return join(folder, `.${nameEndingInId('export', notebookId)}.json`);
}

export function readRecord(path: string): Map<string, Entry> {
  try {
    const text = readSettings(path, MOST_BYTES);
    const files = text === undefined ? {} : ExportRecord.safeParse(JSON.parse(text)).data?.files;
    if (!files) throw invalid('it is not as this version writes it');
    return new Map(Object.entries(files));
  } catch (error) {
    const cause = error instanceof SyntaxError ? 'it is not JSON' : messageOf(error);
    throw invalid(`"${path}" cannot be read (${cause}). Restore it or delete it; no file is overwritten either way.`);
  }
}

/** Sorted, so that git shows only what changed. */
export function recordText(entries: Map<string, Entry>): string {
  const files = [...entries]
    .filter(([, { digests }]) => digests.length)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, { path, title, digests, stamp }]) => [key, { path, title, digests, stamp }]);
  return jsonText({ version: 1, files: Object.fromEntries(files) });
}
