import type { Simulator } from '../simulator/server.ts';
import { sleep } from './wait.ts';
import { isFor, type Planned } from './write-cases.ts';

/** Arms a fault for one write. One that holds the write back gives the way to let it land. */
type Arm = (google: Simulator, write: Pick<Planned, 'call' | 'mark'>) => undefined | (() => Promise<unknown>);

function firstCopy(fault: Parameters<Simulator['on']>[1]): Arm {
  return (google, write) => void google.on(write.call, fault, { when: isFor(write) });
}

const landsThenResets = firstCopy(async (exchange) => {
  await exchange.apply();
  await sleep(40);
  exchange.resetConnection();
});

const refused = firstCopy((exchange) => exchange.status(8));

export const FAULTS = {
  refused,
  throttled: firstCopy((exchange) => exchange.http(429, '', { 'retry-after': '1' })),
  'lost on the way there': firstCopy((exchange) => exchange.drop()),
  'landed, with the reply lost': firstCopy((exchange) => exchange.apply().then(() => exchange.drop())),
  'landed, with HTTP 503': firstCopy((exchange) => exchange.apply().then(() => exchange.http(503))),
  'landed late'(google, write) {
    let held: (() => Promise<unknown>) | undefined;
    firstCopy((exchange) => {
      held = () => exchange.apply();
      exchange.http(504);
    })(google, write);
    return async () => held?.();
  },
  're-sent by Chrome and accepted': landsThenResets,
  're-sent by Chrome and refused'(google, write) {
    landsThenResets(google, write);
    return refused(google, write);
  },
  'cut off mid-upload'(google, write) {
    google.on('upload-bytes', (exchange) => exchange.request.once('data', () => exchange.drop()), {
      when: isFor(write),
    });
    return undefined;
  },
} satisfies Record<string, Arm>;
