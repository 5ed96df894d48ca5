import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod';
import { invalid, messageOf } from '../../shared/errors.ts';
import { jsonText } from '../../shared/text.ts';
import { configPath } from '../files/config-folder.ts';
import { parseJsonc, readSettings, writePrivate } from '../files/json-file.ts';

const paths = z.array(z.string());
const Start = z.object({ executable: z.string(), dataDir: z.string(), desktop: z.record(z.string(), z.string()) });

/** All that setup wrote outside the config folder, so that doctor can check it and uninstall can take it back. */
const InstallRecord = z.object({
  browsers: z
    .array(z.object({ name: z.string(), manifests: paths, registryKeys: paths, start: Start.optional() }))
    .default([]),
  clients: z
    .array(z.object({ id: z.string(), path: z.string(), madeFile: z.boolean(), madeSection: z.boolean() }))
    .default([]),
  folders: paths.default([]),
});
export type InstallRecord = z.infer<typeof InstallRecord>;

export function recordPath(): string {
  return configPath('installed.json');
}

export function readRecord(): InstallRecord {
  try {
    return InstallRecord.parse(parseJsonc(readSettings(recordPath()) ?? '') ?? {});
  } catch (error) {
    throw invalid(`${recordPath()} cannot be read (${messageOf(error)}). Delete it and run setup again.`);
  }
}

/** The record is saved whatever becomes of `write`, so that a half-done setup can be taken back too. */
export function recording<T>(write: (record: InstallRecord) => T): T {
  const record = readRecord();
  try {
    return write(record);
  } finally {
    writePrivate(recordPath(), jsonText(record));
  }
}

export function makeFolderFor(file: string, record: InstallRecord): void {
  const first = mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  for (let folder = dirname(file); first && folder.length >= first.length; folder = dirname(folder))
    record.folders.push(folder);
}
