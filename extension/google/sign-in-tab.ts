import browser from 'webextension-polyfill';
import { poll, SharedRuns } from '../../shared/async.ts';
import { NOTEBOOK_ORIGIN } from '../../shared/notebook-link.ts';

const visits = new SharedRuns<void>();

/** Chrome may renew a device-bound cookie for a tab where it does not for a worker. */
export function visitInBackground(): Promise<void> {
  return visits.join('visit', async () => {
    try {
      const { id } = await browser.tabs.create({ url: NOTEBOOK_ORIGIN, active: false });
      if (id === undefined) return;
      const loaded = async () => (await browser.tabs.get(id)).status === 'complete' || undefined;
      await poll(loaded, { forMs: 15_000, firstPauseMs: 30, maxPauseMs: 300 });
      await browser.tabs.remove(id);
    } catch {
      // No window is open, or the person closed the tab. The next request tells how things stand.
    }
  });
}
