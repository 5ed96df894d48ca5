import { afterAll, afterEach, beforeAll } from 'vitest';
import { ME, Rig } from './rig.ts';

/** One browser for a test file. Each test gets a new project folder and a Google without faults. */
export function useRig(homeName?: string): Rig {
  const rig = new Rig(homeName);
  beforeAll(async () => {
    await rig.google.start();
    await (await rig.addBrowser('first', [ME])).start();
  });
  afterEach(async () => {
    await rig.closeAgents();
    for (const browser of rig.browsers.splice(1)) await browser.stop();
    rig.google.clearFaults();
    rig.google.notebooks.clear();
    rig.google.signIn('first', [ME]);
    Object.assign(rig.google, {
      log: [],
      latencyMs: 0,
      processingMs: 0,
      tokensAreBound: true,
      signedOutAs: 'landing page',
    });
    Object.assign(rig.google.account(ME), { sourceLimit: 300, metered: undefined });
    rig.newProject();
  });
  afterAll(() => rig.stop());
  return rig;
}
