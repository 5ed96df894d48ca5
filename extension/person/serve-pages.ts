import browser, { type Runtime } from 'webextension-polyfill';
import * as z from 'zod';
import { isKeyOf } from '../../shared/contracts/index.ts';
import { type ErrorBody, errorBody } from '../../shared/errors.ts';
import { announceChange } from '../pipeline/changes.ts';
import { ACTIONS } from './actions.ts';

export type PageReply = { value?: unknown; error?: ErrorBody };

const PageRequest = z.object({ action: z.string(), input: z.unknown() });

export function servePage(message: unknown, sender: Runtime.MessageSender): Promise<PageReply> | undefined {
  const isOurPage = sender.id === browser.runtime.id && sender.url?.startsWith(browser.runtime.getURL('extension/ui/'));
  const { action = '', input } = PageRequest.safeParse(message).data ?? {};
  if (!isOurPage || !isKeyOf(ACTIONS, action)) return undefined;
  // Each action parses its own input.
  const run = ACTIONS[action] as (input: unknown) => Promise<unknown>;
  return run(input)
    .then(
      (value) => ({ value }),
      (error) => ({ error: errorBody(error) }),
    )
    .finally(announceChange);
}
