import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { writeFileSync } from 'atomically';
import { parse, printParseErrorCode, visit } from 'jsonc-parser';
import { invalid } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';

export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

/** UTF-8, or UTF-16 with a BOM. */
export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Undefined when there is no such file. */
export function readSettings(path: string, maxBytes: number = LIMITS.settingsFileBytes): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile() || stats.size > maxBytes) throw invalid(`it is not a file of at most ${maxBytes / 2 ** 20} MiB`);
  const text = decodeText(readFileSync(path));
  if (text === undefined || text.includes('\0')) throw invalid('it is not UTF-8 text; save it as UTF-8');
  return text;
}

/** Takes comments and trailing commas. A fault is given by its place, never by quoting the file. */
export function parseJsonc(text: string): unknown {
  const options = { allowTrailingComma: true, allowEmptyContent: true };
  const fault = (what: string, line: number, column: number) =>
    invalid(`line ${line + 1}, column ${column + 1}: ${what}`);
  const open: Set<string>[] = [];
  const enter = (_offset: number, _length: number, line: number, column: number) => {
    if (open.push(new Set()) > LIMITS.settingsDepth) throw fault('nested too deeply', line, column);
  };
  const leave = () => void open.pop();
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty(key, _offset, _length, line, column) {
        if (open.at(-1)?.has(key)) throw fault('this key is given twice; keep one', line, column);
        open.at(-1)?.add(key);
      },
      onError(code, _offset, _length, line, column) {
        throw fault(
          printParseErrorCode(code)
            .replace(/\B[A-Z]/g, ' $&')
            .toLowerCase(),
          line,
          column,
        );
      },
    },
    options,
  );
  return parse(text, [], options);
}

export function writePrivate(path: string, content: string, mode = 0o600): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(path, content, { mode });
}
