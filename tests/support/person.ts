import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import type { TestBrowser } from './browser.ts';
import { until } from './wait.ts';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const SIZES = { popup: { width: 415, height: 600 }, notebooks: { width: 900, height: 760 } };

/** The user, at the extension's pages. */
export async function personAt(browser: TestBrowser) {
  const { context, worker, close } = await browser.attach();
  const opened: Page[] = [];
  onTestFinished(async () => {
    for (const page of opened) await page.close().catch(() => {});
    await close();
  });
  const windows = () => context.pages().filter((page) => page.url().endsWith('approve.html'));
  async function visit(url: string): Promise<Page> {
    const page = await context.newPage();
    opened.push(page);
    await page.goto(url);
    return page;
  }
  const urlOf = (name: string) =>
    `chrome-extension://${browser.options.extension.extension_id}/extension/ui/${name}.html`;
  const approval = () => until('the approval window', () => windows()[0]);
  /** An answer can close the window before the click is acknowledged. */
  async function press(button: 'Approve' | 'Deny'): Promise<void> {
    const page = await approval();
    await page
      .getByRole('button', { name: button })
      .click()
      .catch((error) => expect(page.isClosed(), `${error}`).toBe(true));
  }
  return {
    context,
    worker,
    windows,
    visit,
    urlOf,
    approval,
    press,
    async open(name: keyof typeof SIZES) {
      const page = await visit(urlOf(name));
      await page.setViewportSize(SIZES[name]);
      return page;
    },
    /** Answers the last request that waits, after which the window closes. */
    async answer(button: 'Approve' | 'Deny') {
      await press(button);
      await until('the window to close', () => !windows().length);
    },
    badge: () => worker.evaluate('chrome.action.getBadgeText({})'),
  };
}

/** Runs axe in light and dark. With SCREENSHOTS=DIR it also saves what the page looks like. */
export async function expectAccessible(page: Page, name: string): Promise<void> {
  await page.evaluate(AXE);
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${colorScheme}.png`) });
    const { violations }: any = await page.evaluate('axe.run()');
    expect(violations.map(({ id, nodes }: any) => `${name}, ${colorScheme}: ${id} at ${nodes[0].html}`)).toEqual([]);
  }
}
