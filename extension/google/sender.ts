import { withTimeout } from '../../shared/async.ts';
import { withSignIn } from './accounts.ts';
import { callUrl, execute, type WriteCall } from './batchexecute.ts';
import type { Page } from './bootstrap-page.ts';
import { Refusal } from './failures.ts';
import { type Trace, traced } from './resend.ts';
import { sendBytes, startUpload, type Upload } from './upload.ts';

/** Google fetches a URL while the call waits. */
const WRITE_TIMEOUT_MS = 180_000;

/** Sends for the journal, with the token of a page that was just checked, and keeps what is known about the fate of it. */
export class Sender {
  /** False only while nothing has left, or all that left was refused in a way that changes nothing. */
  mayHaveLanded = false;
  trace: Trace = { resent: 'no', reconnectMs: 0 };

  constructor(private readonly page: Page) {}

  send<Result>(call: WriteCall<Result>): Promise<Result> {
    return this.#withSignIn((page) => {
      const url = callUrl(page, call);
      return this.#attempt(
        url,
        () => withTimeout(WRITE_TIMEOUT_MS, (signal) => execute(page, call, signal, { url })),
        call.inconclusive,
      );
    });
  }

  /** For a request that is no batchexecute call. */
  post<T>(urlFor: (page: Page) => string, request: (page: Page, url: string) => Promise<T>): Promise<T> {
    return this.#withSignIn((page) => {
      const url = urlFor(page);
      return this.#attempt(url, () => request(page, url));
    });
  }

  upload(upload: Upload): Promise<void> {
    return this.#withSignIn(async (page) => {
      const address = await startUpload(page, upload);
      await this.#attempt(address, () => sendBytes(page, address, upload.bytes));
    });
  }

  #withSignIn<T>(attempt: (page: Page) => Promise<T>): Promise<T> {
    return withSignIn(this.page, attempt, () => !this.mayHaveLanded);
  }

  async #attempt<T>(url: string, request: () => Promise<T>, inconclusive: number[] = []): Promise<T> {
    const before = this.mayHaveLanded;
    this.mayHaveLanded = true;
    try {
      return await traced(url, request, (trace) => {
        this.trace = trace;
      });
    } catch (error) {
      // The refusal of a second copy says nothing about the first.
      const harmless = error instanceof Refusal && error.changedNothing && !inconclusive.includes(error.status ?? 0);
      if (harmless && this.trace.resent === 'no') this.mayHaveLanded = before;
      throw error;
    }
  }
}
