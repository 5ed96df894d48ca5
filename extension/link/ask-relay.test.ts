import { expect, test } from 'vitest';
import { sleep } from '../../shared/async.ts';
import { currentAllowlist, relayLink } from './ask-relay.ts';

test('a worker that has just woken does not call its relay broken', async () => {
  const port: any = { relay: { request: async () => ({}) }, allowlist: { notebooks: [] } };
  relayLink.firstTry = sleep(20).then(() => void Object.assign(relayLink, { port }));
  expect(await currentAllowlist()).toBe(port.allowlist);
});
