import { createHash } from 'node:crypto';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { BridgeError, messageOf } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { Activity } from '../../../shared/rpc.ts';
import { keyOf } from '../../../shared/sync-title.ts';
import { countWords } from '../../../shared/text.ts';
import { refuseSecrets } from '../../files/secret-content.ts';
import { isBinaryUpload, isDocument, openUpload, readTextFile, unfit } from '../../files/source-file.ts';
import { isOwnLog } from './own-output.ts';
import type { Tree } from './walk.ts';

const BUSY_FOR_MS = 25;
const LONGEST_TITLE = 240;
/** Google may count words in code otherwise than by spaces, so long stretches without one weigh more. */
const CHARS_PER_WORD = 8;
const HEADER_WORDS = 4;

export interface SyncFile {
  path: string;
  fullPath: string;
  key: string;
  digest: string;
  /** What it adds to a bundle, in words. Absent for a document that is uploaded. */
  weight?: number;
  /** Of its text alone. */
  words?: number;
}

/** The words of content that an earlier run has counted, and found free of secrets. */
export type KnownWords = (key: string, digest: string) => number | undefined;

export function digestOfText(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

async function describe(
  path: string,
  fullPath: string,
  name: string,
  wordLimit: number,
  knownWords: KnownWords,
): Promise<SyncFile> {
  const key = keyOf(path);
  if (name.length + key.length > LONGEST_TITLE) throw unfit(path, `has a path of over ${LONGEST_TITLE} characters`, '');
  if (isDocument(fullPath)) {
    const { sha256, close } = await openUpload(fullPath);
    close();
    return { path, fullPath, key, digest: sha256 };
  }
  // An image or a recording would take a whole slot, and is rarely what a folder is about.
  if (isBinaryUpload(fullPath))
    throw unfit(path, 'is binary: an image or a recording, which can be added on its own', '');
  const { text, stats } = readTextFile(fullPath);
  if (isOwnLog(fullPath, stats)) throw unfit(path, "is this command's own output", '');
  const digest = digestOfText(text);
  const known = knownWords(key, digest);
  const words = known ?? countWords(text);
  const withHeader = words + countWords(`${name}/${key}`) + HEADER_WORDS;
  const chars = text.length + LONGEST_TITLE;
  if (withHeader > wordLimit || chars + LONGEST_TITLE > LIMITS.textChars)
    throw unfit(path, `is over the limit of ${wordLimit} words or ${LIMITS.textChars} characters`, '');
  if (known === undefined) await refuseSecrets(fullPath, text);
  return { path, fullPath, key, digest, words, weight: Math.max(withHeader, Math.ceil(chars / CHARS_PER_WORD)) };
}

/** Reads every file, since only content tells a change, and keeps none of it. Files that cannot be synced join the tree's lists. */
export async function scan(
  tree: Tree,
  name: string,
  wordLimit: number,
  { progress, signal }: Activity,
  knownWords: KnownWords = () => undefined,
): Promise<SyncFile[]> {
  const files: SyncFile[] = [];
  let [done, pausedAt] = [0, Date.now()];
  for (const [path, fullPath] of tree.files) {
    done++;
    try {
      files.push(await describe(path, fullPath, name, wordLimit, knownWords));
    } catch (error) {
      const details = error instanceof BridgeError ? error.details : {};
      const { flaw } = details;
      if (flaw) tree.skipped.set(path, String(flaw));
      else tree.unreadable.set(path, messageOf(error));
    }
    if (Date.now() - pausedAt < BUSY_FOR_MS) continue;
    progress({ message: 'Reading files', done, total: tree.files.size });
    await letOthersRun(undefined, { signal });
    pausedAt = Date.now();
  }
  return files.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)));
}
