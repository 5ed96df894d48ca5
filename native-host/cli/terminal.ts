import type { ErrorBody, ErrorCode } from '../../shared/errors.ts';
import { personText } from '../../shared/errors.ts';
import { oneLine } from '../../shared/text.ts';

/** Control characters and direction overrides are shown, not obeyed. */
export function inert(text: string): string {
  return text
    .replace(/\r\n/g, '\n')
    .replace(
      /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu,
      (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
}

export function inertLine(text: string): string {
  return inert(oneLine(text));
}

export function print(text: string): void {
  process.stdout.write(`${inert(text)}\n`);
}

/** For anything that holds a title or a name, which must not start a line of its own. */
export function printLine(text: string): void {
  print(oneLine(text));
}

/** A remark that is no part of the result. */
export function remark(text: string): void {
  process.stderr.write(`${inertLine(text)}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

export const EXIT_CODES: Record<ErrorCode, number> = {
  INTERNAL: 1,
  INVALID_ARGUMENT: 2,
  REQUEST_KEY_CONFLICT: 2,
  BROWSER_UNAVAILABLE: 3,
  VERSION_MISMATCH: 3,
  AUTH_REQUIRED: 4,
  ALLOWLIST_DENIED: 5,
  PERMISSION_DENIED: 5,
  APPROVAL_DENIED: 5,
  SESSION_LOCKED: 5,
  SESSION_UNLOCKED: 5,
  NOT_FOUND: 6,
  RESOURCE_EXHAUSTED: 7,
  UPSTREAM_UNAVAILABLE: 8,
  STREAM_SEVERED: 8,
  UPSTREAM_SCHEMA_DRIFT: 9,
  MUTATION_UNKNOWN: 10,
  IN_PROGRESS: 11,
  UNGROUNDED_RESPONSE: 12,
  CONFLICT: 14,
};

export const SOME_FAILED = 13;
export const INTERRUPTED = 130;

/** A message is one line, whatever it quotes. What belongs below it is in the error's `lines`. */
export function reportFailure(error: ErrorBody, asJson: boolean): void {
  const key = error.idempotency_key ? ` Its key: --idempotency-key ${error.idempotency_key}` : '';
  if (asJson) printJson({ ok: false, error });
  else {
    const below: unknown[] = Array.isArray(error.lines) ? error.lines : [];
    for (const line of [`${error.code}: ${personText(error)}${key}`, ...below])
      process.stderr.write(`${inert(String(line)).replace(/[\t\n\u2028\u2029]/g, ' ')}\n`);
  }
  process.exitCode = EXIT_CODES[error.code];
}
