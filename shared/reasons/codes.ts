/** For each code: can the same call succeed later, with nothing else done first? */
export const RETRYABLE = {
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
