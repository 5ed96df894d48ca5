import { expect, onTestFinished, test } from 'vitest';
import { BoundSession } from '../simulator/bound-session.ts';
import { ME, Rig } from '../support/rig.ts';
import { sleep, until } from '../support/wait.ts';

const FEATURES =
  '--enable-features=DeviceBoundSessions,DeviceBoundSessionsForRestrictedSites,EnableBoundSessionCredentialsSoftwareKeysForManualTesting';

test.each([
  ['absent', undefined],
  ['*.google.com', ['*.google.com']],
  ['*', ['*']],
])(
  "with allowed_refresh_initiators %s, calls outlive the bound cookie and the user's tabs stay signed in",
  async (_name, initiators) => {
    const rig = new Rig();
    onTestFinished(() => rig.stop());
    const google = await rig.google.start();
    const browser = await (await rig.addBrowser('first', [ME], [FEATURES])).start();
    const session = new BoundSession(initiators);
    google.boundSession = session;
    await browser.open('https://accounts.google.com/bound/begin');
    await until('the registration', () => session.key);
    await sleep(500);
    const notebook = rig.notebook(['write']);
    const agent = await rig.agentOn(notebook);
    await agent.ok('list_sources');

    const tabIsSignedIn = async () => {
      google.log = [];
      await browser.open(`https://notebook.google.com/notebook/${notebook.id}`);
      expect((await until('the tab', () => google.requests('page')[0])).account).toBe(ME);
    };
    const steps = [
      () => agent.ok('ask_question', { question: 'q' }),
      () => agent.ok('create_note', { content: 'c', idempotency_key: 'k' }),
      tabIsSignedIn,
    ];
    for (const [done, step] of steps.entries()) {
      await browser.open('https://accounts.google.com/bound/expire');
      await sleep(700);
      await step();
      expect(session.signedRefreshes).toBe(done + 1);
    }
    expect(notebook.notes).toHaveLength(1);
  },
);
