import { BridgeError, type ErrorCode, failure } from '../../shared/errors.ts';

/** Google answered, and said no. */
export class Refusal extends BridgeError {
  constructor(
    code: ErrorCode,
    message: string,
    /** True when this refusal is known to leave everything as it was. */
    readonly changedNothing: boolean,
    readonly status?: number,
    details?: Record<string, unknown>,
  ) {
    super(code, message, details);
  }
}

function refusalFor({ code, message, details }: BridgeError, changedNothing: boolean, status?: number): Refusal {
  return new Refusal(code, message, changedNothing, status, details);
}

export function signedOut(): Refusal {
  return refusalFor(failure('signed_out'), true);
}

export function quotaSpent(): Refusal {
  return refusalFor(failure('quota_spent'), true, 8);
}

export function unreachable(): BridgeError {
  return new BridgeError(
    'UPSTREAM_UNAVAILABLE',
    "Google did not answer, or its reply was cut off. Check the browser's connection and call again. After a run of server errors, Chrome holds requests back for a while.",
  );
}

export function tooLarge(bytes: number): BridgeError {
  return new BridgeError(
    'RESOURCE_EXHAUSTED',
    `Google's reply passed the limit of ${bytes / 2 ** 20} MiB. Name fewer sources, or use the web app.`,
  );
}

/** A gRPC status inside HTTP 200. */
export function statusFailure(status: number | undefined): Refusal {
  const refusal = (code: ErrorCode, message: string) => new Refusal(code, message, true, status);
  switch (status) {
    case 3:
      return refusal(
        'INVALID_ARGUMENT',
        'Google refused the request as invalid (status 3). It may be too long or past a limit of the account. Change it and call again.',
      );
    case 5:
      return refusal(
        'NOT_FOUND',
        'Google cannot find that for this account (status 5). Check that it still exists and is shared with the account.',
      );
    case 7:
      return refusalFor(failure('access_denied', { status }), true, status);
    case 8:
      return quotaSpent();
    case 9:
      return refusal(
        'INVALID_ARGUMENT',
        'Google could not do that (status 9) and names no cause. Check that what you named exists and can be opened.',
      );
    case 16:
      return signedOut();
    default:
      return new Refusal(
        'UPSTREAM_UNAVAILABLE',
        `Google had a fault (status ${status}). Call again in a moment.`,
        false,
        status,
      );
  }
}

/** The body can hold a live token, so none of it goes into a message. */
export function httpFailure(status: number, body: string, retryAfter?: string | null): Refusal {
  if (status === 401 || (status === 400 && body.includes('xsrf'))) return signedOut();
  if (status === 400) {
    return new Refusal(
      'UPSTREAM_SCHEMA_DRIFT',
      'Google no longer accepts this form of request (HTTP 400). Update notebooklm-mcp-bridge.',
      false,
      status,
    );
  }
  if (status === 403) return refusalFor(failure('request_forbidden'), false, status);
  if (status === 429) {
    const retry_after_seconds = /^\d{1,6}$/.test(retryAfter ?? '') ? Number(retryAfter) : 60;
    return new Refusal(
      'RESOURCE_EXHAUSTED',
      `Google is throttling requests (HTTP 429). Wait ${retry_after_seconds} seconds before calling again.`,
      false,
      status,
      { retry_after_seconds },
    );
  }
  return new Refusal('UPSTREAM_UNAVAILABLE', `Google answered HTTP ${status}. Call again in a moment.`, false, status);
}

export function pageInsteadOfData(): Refusal {
  return refusalFor(failure('page_instead_of_data'), false);
}
