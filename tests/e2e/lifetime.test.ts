import { expect, test } from 'vitest';
import { ME, Rig } from '../support/rig.ts';
import { sleep } from '../support/wait.ts';

const PAST_CHROMES_LIMIT_MS = 40_000;

// No debugger is attached here, since one would keep the worker alive.
const CASES: Record<string, (rig: Rig) => Promise<unknown>> = {
  "idles past Chrome's 30 seconds": () => sleep(PAST_CHROMES_LIMIT_MS),
  "waits longer than that for an answer's first byte": async (rig) => {
    rig.google.on('chat', (exchange) => sleep(PAST_CHROMES_LIMIT_MS).then(() => exchange.proceed()));
    const agent = await rig.agent(['--wait', '100', '--notebook', [...rig.google.notebooks.keys()][0]!]);
    expect([(await agent.ok('ask_question', { question: 'q' })).grounded, rig.google.requests('chat').length]).toEqual([
      true,
      1,
    ]);
  },
};

test.concurrent.for(Object.entries(CASES))(
  'the same worker serves on after it %s',
  async ([, wait], { onTestFinished }) => {
    const rig = await Rig.start();
    onTestFinished(() => rig.stop());
    const agent = await rig.agentOn(rig.notebook());
    await agent.ok('list_sources');
    const { relayPid } = rig.browser.relay()!;
    await wait(rig);
    await agent.ok('list_sources');
    expect(rig.browser.relay()?.relayPid).toBe(relayPid);
  },
);

test.concurrent('an installed extension comes back after a restart, with its lock', async ({ onTestFinished }) => {
  const rig = new Rig();
  onTestFinished(() => rig.stop());
  await rig.google.start();
  const browser = await (await rig.addBrowser('first', [ME])).startInstalled();
  const agent = await rig.agent();
  await agent.ok('select_notebook', { notebook_id: rig.notebook().id });
  await browser.stop('SIGTERM');
  await browser.start({ loadExtension: false });
  expect((await agent.ok('list_sources')).total).toBe(1);
});
