import { BridgeError } from '../../shared/errors.ts';
import { ownCommand } from '../../shared/own-command.ts';

/** `what` is ours, never Google's text, so that a drift report can be shared. */
export function drift(what: string): BridgeError {
  return new BridgeError(
    'UPSTREAM_SCHEMA_DRIFT',
    `Google's reply has an unexpected shape (${what}). Update notebooklm-mcp-bridge; if that does not help, report the output of "${ownCommand('doctor --live')}".`,
  );
}

function isSparseTail(value: unknown): value is Record<number, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function slot(row: unknown, index: number): unknown {
  if (!Array.isArray(row)) return undefined;
  const last: unknown = row.at(-1);
  // A row may end in an object that holds its later slots, keyed by index + 1.
  return (index >= row.length - 1 && isSparseTail(last) ? last[index + 1] : row[index]) ?? undefined;
}

export function at(value: unknown, ...path: number[]): unknown {
  return path.reduce(slot, value);
}

export function textAt(value: unknown, ...path: number[]): string | undefined {
  const found = at(value, ...path);
  return typeof found === 'string' ? found : undefined;
}

export function numberAt(value: unknown, ...path: number[]): number | undefined {
  const found = at(value, ...path);
  return typeof found === 'number' ? found : undefined;
}

/** Milliseconds since the epoch, by Google's clock. */
export function timeAt(value: unknown, ...path: number[]): number | undefined {
  const seconds = numberAt(value, ...path, 0);
  return seconds === undefined || Math.abs(seconds) > 1e12
    ? undefined
    : seconds * 1000 + ((numberAt(value, ...path, 1) ?? 0) % 1e9) / 1e6;
}

export function isoTime(time: number | undefined): string | undefined {
  return time === undefined ? undefined : `${new Date(time).toISOString().slice(0, -5)}Z`;
}

/** An absent list is empty. Anything else on the way that is not a list is drift. */
export function listAt(what: string, value: unknown, ...path: number[]): unknown[] {
  let found = value;
  for (let depth = 0; found !== undefined && found !== null; depth++) {
    if (!Array.isArray(found)) throw drift(what);
    const index = path[depth];
    if (index === undefined) return found;
    found = slot(found, index);
  }
  return [];
}

export function textsAt(what: string, value: unknown, ...path: number[]): string[] {
  return listAt(what, value, ...path).filter((item) => typeof item === 'string');
}

export function required<T>(what: string, value: T | undefined): T {
  if (value === undefined) throw drift(what);
  return value;
}

/** Enums gain members: one that we do not know stays unknown. */
export function named<Name extends string>(names: Record<number, Name>, code: number | undefined): Name | 'unknown' {
  return names[code ?? -1] ?? 'unknown';
}

export function parseJson(what: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw drift(what);
  }
}

/** A row with the given slots filled and null between them. */
export function rowWith(slots: Record<number, unknown>): unknown[] {
  const length = Math.max(...Object.keys(slots).map(Number)) + 1;
  return Array.from({ length }, (_, index) => slots[index] ?? null);
}
