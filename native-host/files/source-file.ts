import { createHash } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readSync, type Stats, statSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import mime from 'mime';
import { BridgeError, failure, invalid } from '../../shared/errors.ts';
import { CHUNK_BYTES, LIMITS } from '../../shared/limits.ts';
import { decodeText, systemCode } from './json-file.ts';
import { refuseSecrets } from './secret-content.ts';

const TEXT_UPLOADS = new Set(['txt', 'md', 'csv']);
const DOCUMENTS = ['pdf', 'docx', 'pptx', 'epub'];
const BINARY_UPLOADS = new Set(
  [
    ...DOCUMENTS,
    'avif bmp gif heic heif ico jp2 jpe jpeg jpg png tif tiff webp',
    '3g2 3gp aac aif aifc aiff amr au avi cda m4a mid mp3 mp4 mpeg ogg opus ra ram snd wav wma',
  ].flatMap((names) => names.split(' ')),
);

/** Bytes that Google takes as a file. */
export interface Upload {
  name: string;
  mime: string;
  size: number;
  sha256: string;
  read(offset: number): Buffer;
  close(): void;
}

export function extensionOf(path: string): string {
  return extname(path).slice(1).toLowerCase();
}

export function isDocument(path: string): boolean {
  return DOCUMENTS.includes(extensionOf(path));
}

export function isBinaryUpload(path: string): boolean {
  return BINARY_UPLOADS.has(extensionOf(path));
}

export function isUpload(path: string): boolean {
  return isBinaryUpload(path) || TEXT_UPLOADS.has(extensionOf(path));
}

/** Differs once the file has been written to, replaced or removed. */
export function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch (error) {
    return `${systemCode(error)}`;
  }
}

/** A sync skips a file that has a `flaw`, and gives that as the cause. */
export function unfit(path: string, flaw: string, advice: string): BridgeError {
  return new BridgeError('INVALID_ARGUMENT', `"${basename(path)}" ${flaw}. ${advice}`, { flaw });
}

function checkSize(path: string, size: number): void {
  const limit = isBinaryUpload(path) ? LIMITS.fileBytes : LIMITS.textFileBytes;
  if (size === 0) throw unfit(path, 'is empty', 'Give a file with content.');
  if (size > limit)
    throw unfit(
      path,
      `is over the limit of ${limit / 2 ** 20} MiB for its type`,
      'Split it, or convert it to a type that NotebookLM takes.',
    );
}

/** A text file reads the same in UTF-16, with a BOM or with CRLF. */
function cleanText(path: string, bytes: Uint8Array): string {
  const text = decodeText(bytes)?.replace(/\r\n?/g, '\n');
  if (text === undefined || text.includes('\0')) {
    throw unfit(
      path,
      'is binary or not UTF-8 text',
      'Save it as UTF-8, or convert it to a type that NotebookLM takes, such as PDF or docx.',
    );
  }
  if (!/\S/.test(text)) throw unfit(path, 'is empty', 'Give a file with content.');
  return text;
}

function openChecked(path: string) {
  let file: number;
  try {
    // Without O_NONBLOCK a named pipe would hang here.
    file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  } catch (error) {
    const code = systemCode(error);
    throw code === 'ENOENT' || code === 'ENOTDIR'
      ? new BridgeError(
          'NOT_FOUND',
          `There is no file "${path}". Check the path; a relative one starts at the project folder.`,
        )
      : invalid(`"${basename(path)}" cannot be read (${code}). Check its permissions.`);
  }
  try {
    const stats = fstatSync(file);
    if (!stats.isFile()) throw failure('not_a_file', { name: basename(path) }, { flaw: 'is not a file' });
    checkSize(path, stats.size);
    return { file, stats };
  } catch (error) {
    closeSync(file);
    throw error;
  }
}

/** Spares the second look at the file's size that readFileSync would take. */
function readBytes(file: number, size: number): Buffer {
  const bytes = Buffer.allocUnsafe(size);
  let filled = 0;
  while (filled < size) {
    const count = readSync(file, bytes, filled, size - filled, filled);
    if (!count) break;
    filled += count;
  }
  return bytes.subarray(0, filled);
}

/** Synchronous, which is several times faster over the thousands of small files of a sync. */
export function readTextFile(path: string): { text: string; stats: Stats } {
  const { file, stats } = openChecked(path);
  try {
    return { text: cleanText(path, readBytes(file, stats.size)), stats };
  } finally {
    closeSync(file);
  }
}

/** Does not look for secrets. */
export function readText(path: string): string {
  return readTextFile(path).text;
}

export async function readScreenedText(path: string): Promise<string> {
  const text = readText(path);
  await refuseSecrets(path, text);
  return text;
}

/** One buffer serves the whole file, so each chunk must be used before the next is read. */
function chunkReader(file: number): (offset: number) => Buffer {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  return (offset) => buffer.subarray(0, readSync(file, buffer, 0, CHUNK_BYTES, offset));
}

export async function openUpload(path: string): Promise<Upload> {
  const extension = extensionOf(path);
  const named = {
    name: `${basename(path, extname(path))}.${extension}`,
    mime: mime.getType(extension) ?? 'application/octet-stream',
  };
  const hash = createHash('sha256');
  if (!isBinaryUpload(path)) {
    const bytes = Buffer.from(await readScreenedText(path));
    return {
      ...named,
      size: bytes.length,
      sha256: hash.update(bytes).digest('hex'),
      read: (offset) => bytes.subarray(offset, offset + CHUNK_BYTES),
      close() {},
    };
  }
  const { file, stats } = openChecked(path);
  const readChunk = chunkReader(file);
  function read(offset: number): Buffer {
    const [chunk, { mtimeMs, size }] = [readChunk(offset), fstatSync(file)];
    if (mtimeMs !== stats.mtimeMs || size !== stats.size)
      throw invalid(`"${named.name}" changed while it was being read. Call again.`);
    return chunk;
  }
  try {
    for (let offset = 0; offset < stats.size; offset += CHUNK_BYTES) await letOthersRun(hash.update(read(offset)));
  } catch (error) {
    closeSync(file);
    throw error;
  }
  return { ...named, size: stats.size, sha256: hash.digest('hex'), read, close: () => closeSync(file) };
}
