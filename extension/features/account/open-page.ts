import browser from 'webextension-polyfill';
import type { Handler } from '../../pipeline/context.ts';

export const open_notebooks_page: Handler<'open_notebooks_page'> = async () => {
  await browser.runtime.openOptionsPage();
  return {};
};
