import browser from 'webextension-polyfill';
import * as z from 'zod';
import { poll } from '../../shared/async.ts';
import { BUILD } from '../../shared/product.ts';
import { openJournal } from './open-journal.ts';

const WRITES_END_WITHIN_MS = 120_000;

/** Chrome goes on running the old script after its files change, even across a restart. */
export async function reloadIfStale(): Promise<void> {
  const onDisk = await fetch(browser.runtime.getURL('manifest.json'), { cache: 'no-store' })
    .then(async (response) => z.object({ version_name: z.string() }).parse(await response.json()).version_name)
    .catch(() => BUILD);
  if (onDisk === BUILD) return;
  const journal = await openJournal();
  await poll(async () => !journal.isBusy || undefined, { forMs: WRITES_END_WITHIN_MS, maxPauseMs: 250 });
  browser.runtime.reload();
}
