import * as z from 'zod';

/** For each code: can the same call succeed later, with nothing else done first? */
const RETRYABLE = {
  SESSION_UNLOCKED: false,
  SESSION_LOCKED: false,
  ALLOWLIST_DENIED: false,
  PERMISSION_DENIED: false,
  AUTH_REQUIRED: false,
  BROWSER_UNAVAILABLE: true,
  VERSION_MISMATCH: false,
  APPROVAL_DENIED: false,
  INVALID_ARGUMENT: false,
  NOT_FOUND: false,
  IN_PROGRESS: true,
  MUTATION_UNKNOWN: false,
  REQUEST_KEY_CONFLICT: false,
  CONFLICT: false,
  STREAM_SEVERED: true,
  UNGROUNDED_RESPONSE: false,
  RESOURCE_EXHAUSTED: false,
  UPSTREAM_UNAVAILABLE: true,
  UPSTREAM_SCHEMA_DRIFT: false,
  INTERNAL: false,
};
export type ErrorCode = keyof typeof RETRYABLE;

export const ErrorBody = z.looseObject({
  code: z.enum(Object.keys(RETRYABLE) as ErrorCode[]),
  message: z.string(),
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

export function errorBody(error: unknown): ErrorBody {
  const { code, message, details } =
    error instanceof BridgeError
      ? error
      : new BridgeError(
          'INTERNAL',
          `Unexpected fault: ${messageOf(error)}. Run "notebooklm-mcp-bridge doctor", and report this if it persists.`,
        );
  return { code, message, retryable: RETRYABLE[code], ...details };
}

export function invalid(message: string): BridgeError {
  return new BridgeError('INVALID_ARGUMENT', message);
}

export function versionMismatch(detail: string): BridgeError {
  return new BridgeError(
    'VERSION_MISMATCH',
    `${detail} Run "notebooklm-mcp-bridge setup", reload the extension at chrome://extensions and restart the MCP client.`,
  );
}
