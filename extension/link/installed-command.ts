import browser from 'webextension-polyfill';
import * as z from 'zod';
import { COMMAND_FILE, setOwnCommand } from '../../shared/own-command.ts';

export async function learnOwnCommand(): Promise<void> {
  try {
    const response = await fetch(browser.runtime.getURL(COMMAND_FILE));
    setOwnCommand(z.string().parse(await response.json()));
  } catch {
    // Setup did not make this copy of the extension, so only the product's name is known.
  }
}
