import { createHash } from 'node:crypto';
import { constants } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { basename, extname } from 'node:path';
import mime from 'mime';
import { BridgeError, invalid } from '../../shared/errors.ts';
import { CHUNK_BYTES, LIMITS } from '../../shared/limits.ts';
import { decodeUtf8, systemCode } from './json-file.ts';

const TEXT_UPLOADS = new Set(['txt', 'md', 'csv']);
const BINARY_UPLOADS = new Set(
  [
    'pdf docx pptx epub',
    'avif bmp gif heic heif ico jp2 jpe jpeg jpg png tif tiff webp',
    '3g2 3gp aac aif aifc aiff amr au avi cda m4a mid mp3 mp4 mpeg ogg opus ra ram snd wav wma',
  ].flatMap((names) => names.split(' ')),
);
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY( BLOCK)?-----[\s\S]{1,200}?[A-Za-z0-9+/]{60}/;

/** Bytes that Google takes as a file. */
export interface Upload {
  name: string;
  mime: string;
  size: number;
  sha256: string;
  read(offset: number): Promise<Buffer>;
  close(): Promise<void>;
}

function extensionOf(path: string): string {
  return extname(path).slice(1).toLowerCase();
}

export function isBinaryUpload(path: string): boolean {
  return BINARY_UPLOADS.has(extensionOf(path));
}

export function isUpload(path: string): boolean {
  return isBinaryUpload(path) || TEXT_UPLOADS.has(extensionOf(path));
}

export function unfit(path: string, reason: string, advice: string): BridgeError {
  return new BridgeError('INVALID_ARGUMENT', `"${basename(path)}" ${reason}. ${advice}`, { reason });
}

export function checkSize(path: string, size: number): void {
  const limit = isBinaryUpload(path) ? LIMITS.fileBytes : LIMITS.textFileBytes;
  if (size === 0) throw unfit(path, 'is empty', 'Give a file with content.');
  if (size > limit)
    throw unfit(
      path,
      `is over the limit of ${limit / 2 ** 20} MiB for its type`,
      'Split it, or convert it to a type that NotebookLM takes.',
    );
}

/** A text file reads the same with a BOM or CRLF as without. */
export function cleanText(path: string, bytes: Uint8Array): string {
  const text = bytes.includes(0) ? undefined : decodeUtf8(bytes)?.replace(/\r\n?/g, '\n');
  if (text === undefined) {
    throw unfit(
      path,
      'is binary or not UTF-8 text',
      'Save it as UTF-8, or convert it to a type that NotebookLM takes, such as PDF or docx.',
    );
  }
  if (!/\S/.test(text)) throw unfit(path, 'is empty', 'Give a file with content.');
  if (PRIVATE_KEY.test(text)) {
    throw new BridgeError(
      'PERMISSION_DENIED',
      `"${basename(path)}" holds a private key, so it is never sent. Remove the key first.`,
      { reason: 'holds a private key' },
    );
  }
  return text;
}

async function openChecked(path: string) {
  // Without O_NONBLOCK a named pipe would hang here.
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK).catch((error) => {
    const code = systemCode(error);
    throw code === 'ENOENT' || code === 'ENOTDIR'
      ? new BridgeError(
          'NOT_FOUND',
          `There is no file "${path}". Check the path; a relative one starts at the project folder.`,
        )
      : unfit(path, `cannot be read (${code})`, 'Check its permissions.');
  });
  try {
    const stats = await file.stat();
    if (!stats.isFile()) throw unfit(path, 'is not a file', 'For a folder, use sync_folder.');
    checkSize(path, stats.size);
    return { file, stats };
  } catch (error) {
    await file.close();
    throw error;
  }
}

export async function readText(path: string): Promise<string> {
  const { file } = await openChecked(path);
  return cleanText(path, await file.readFile().finally(() => file.close()));
}

async function digestOf(file: FileHandle): Promise<string> {
  const [hash, buffer] = [createHash('sha256'), Buffer.allocUnsafe(CHUNK_BYTES)];
  for (let read = await file.read(buffer); read.bytesRead; read = await file.read(buffer))
    hash.update(buffer.subarray(0, read.bytesRead));
  return hash.digest('hex');
}

export async function openUpload(path: string): Promise<Upload> {
  const extension = extensionOf(path);
  const named = {
    name: `${basename(path, extname(path))}.${extension}`,
    mime: mime.getType(extension) ?? 'application/octet-stream',
  };
  if (!isBinaryUpload(path)) {
    const bytes = Buffer.from(await readText(path));
    const sha256 = createHash('sha256').update(bytes).digest('hex');
    return {
      ...named,
      size: bytes.length,
      sha256,
      read: async (offset) => bytes.subarray(offset, offset + CHUNK_BYTES),
      close: async () => {},
    };
  }
  const { file, stats } = await openChecked(path);
  const close = () => file.close();
  return {
    ...named,
    size: stats.size,
    sha256: await digestOf(file).catch((error) => close().then(() => Promise.reject(error))),
    async read(offset) {
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(CHUNK_BYTES), 0, CHUNK_BYTES, offset);
      const { mtimeMs, size } = await file.stat();
      if (mtimeMs !== stats.mtimeMs || size !== stats.size)
        throw invalid(`"${named.name}" changed while it was being read. Call again.`);
      return buffer.subarray(0, bytesRead);
    },
    close,
  };
}
