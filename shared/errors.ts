import * as z from 'zod';
import { ownCommand } from './own-command.ts';
import { type ErrorCode, RETRYABLE } from './reasons/codes.ts';
import { type FieldsOf, REASONS, type Reason } from './reasons/index.ts';
import type { Wording } from './reasons/wording.ts';
import { WRAPPERS, type Wrapper } from './reasons/wrappers.ts';

export type { ErrorCode };

export const ErrorBody = z.looseObject({
  code: z.enum(Object.keys(RETRYABLE) as ErrorCode[]),
  /** The sentence for an agent. `personText` gives the one for a person. */
  message: z.string(),
  reason: z.string().optional(),
  retryable: z.boolean(),
});
export type ErrorBody = z.infer<typeof ErrorBody>;

export class BridgeError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }

  static fromBody({ code, message, ...details }: ErrorBody): BridgeError {
    return new BridgeError(code, message, details);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is BridgeError {
  return error instanceof BridgeError && codes.includes(error.code);
}

function unforeseen(error: unknown): BridgeError {
  const refusal = z.object({ code: z.enum(['EACCES', 'EPERM', 'EROFS', 'ENOSPC']), path: z.string() }).safeParse(error);
  if (refusal.success) {
    const { code, path } = refusal.data;
    return new BridgeError(
      'PERMISSION_DENIED',
      `The system refused access to ${path} (${code}). Check the permissions of its folder and the free space, then try again.`,
    );
  }
  return new BridgeError(
    'INTERNAL',
    `Unexpected fault: ${messageOf(error)}. Run "${ownCommand('doctor')}", and report this if it persists.`,
  );
}

export function errorBody(error: unknown): ErrorBody {
  const { code, message, details } = error instanceof BridgeError ? error : unforeseen(error);
  return { code, message, retryable: RETRYABLE[code], ...details };
}

// The one place where fields lose their type, since a body's have come over a link.
const wordings = new Map(Object.entries(REASONS) as [string, Wording<object>][]);
const wrappers = new Map(Object.entries(WRAPPERS) as [string, (inner: string, fields: object) => string][]);

/** An error from the catalogue. `more` holds details that its sentences do not use. */
export function failure<Name extends Reason>(
  reason: Name,
  ...[fields, more]: keyof FieldsOf<Name> extends never ? [fields?: object] : [fields: FieldsOf<Name>, more?: object]
): BridgeError {
  const { code, agent } = REASONS[reason] as Wording<object>;
  return new BridgeError(code, agent(fields ?? {}), { reason, ...fields, ...more });
}

/** Adds to another error, whose code and details it keeps. */
export function wrapped<Name extends Wrapper>(
  reason: Name,
  inner: ErrorBody,
  fields: Parameters<(typeof WRAPPERS)[Name]>[1],
): ErrorBody {
  const message = wrappers.get(reason)?.(inner.message, fields) ?? inner.message;
  return { ...inner, ...fields, message, reason, inner };
}

/** A body, or a row of a result that holds one's words and fields. */
type Worded = { message: string; reason?: string; [field: string]: unknown };

function innerOf(body: Worded): ErrorBody | undefined {
  return ErrorBody.safeParse(body.inner).data;
}

/** Looks through whatever wraps the error. */
export function hasReason(body: ErrorBody, reason: Reason): boolean {
  const inner = innerOf(body);
  return inner ? hasReason(inner, reason) : body.reason === reason;
}

/** The sentence for a person. An error that is not in the catalogue reads the same for everyone. */
export function personText(body: Worded): string {
  const { reason = '', message } = body;
  const wrapper = wrappers.get(reason);
  const inner = innerOf(body);
  if (wrapper && inner) return wrapper(personText(inner), body);
  return wordings.get(reason)?.person(body) ?? message;
}

export function invalid(message: string): BridgeError {
  return new BridgeError('INVALID_ARGUMENT', message);
}

export function versionMismatch(detail: string): BridgeError {
  return new BridgeError(
    'VERSION_MISMATCH',
    `${detail} Run "${ownCommand('setup')}", reload the extension at chrome://extensions and restart the MCP client.`,
  );
}
