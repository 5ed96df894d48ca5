import type { Simulator } from '../simulator/server.ts';
import { chunk, ending, GUARD, resultFrame } from '../simulator/wire.ts';

/** The next replies to a call hold this result, whatever the notebook is like. */
export function replyWith(google: Simulator, call: string, result: unknown, times = 1): void {
  const body = GUARD + chunk([resultFrame(call, result)]) + ending(2, 100);
  google.on(call, (exchange) => exchange.http(200, body), { times });
}
