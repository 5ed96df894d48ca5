import { sleep, withTimeout } from '../../shared/async.ts';
import { hasCode } from '../../shared/errors.ts';
import { knownPage, withSignIn } from './accounts.ts';
import { type Call, execute } from './batchexecute.ts';
import type { Unread } from './unread.ts';

const READ_TIMEOUT_MS = 60_000;
const RETRY_PAUSE_MS = 200;

/** Reads as one account. A passing fault is tried once more, since a read changes nothing. */
export class Reader {
  constructor(
    readonly account: string,
    private readonly signal?: AbortSignal,
    /** With it, a strange item is noted there and the rest are returned. */
    private readonly unread?: Unread,
  ) {}

  async read<Result>(call: Call<Result>): Promise<Result> {
    const run = async () =>
      withSignIn(
        await knownPage(this.account),
        (page) =>
          withTimeout(READ_TIMEOUT_MS, (signal) => execute(page, call, signal, { unread: this.unread }), this.signal),
        () => true,
      );
    try {
      return await run();
    } catch (error) {
      if (!hasCode(error, 'UPSTREAM_UNAVAILABLE')) throw error;
      await sleep(RETRY_PAUSE_MS, this.signal);
      return run();
    }
  }
}
