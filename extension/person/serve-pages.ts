import browser, { type Runtime } from 'webextension-polyfill';
import * as z from 'zod';
import { isKeyOf } from '../../shared/contracts/index.ts';
import { errorBody, personText } from '../../shared/errors.ts';
import type { ErrorCode } from '../../shared/reasons/codes.ts';
import { announceChange } from '../pipeline/changes.ts';
import type { Actions } from './actions.ts';
import { ACTIONS } from './actions.ts';

/** `problem` is the error's sentence for a person. */
export type PageReply<Value = unknown> = { value?: Value; error?: { code: ErrorCode; problem: string } };

/** The pages ask for these over and over, and they change nothing. */
const POLLED: (keyof Actions)[] = ['status', 'approval', 'activity'];

const PageRequest = z.object({ action: z.string(), input: z.unknown() });

async function replyTo(action: keyof Actions, input: unknown): Promise<PageReply> {
  // Each action parses its own input.
  const run = ACTIONS[action] as (input: unknown) => Promise<unknown>;
  try {
    return { value: await run(input) };
  } catch (error) {
    const body = errorBody(error);
    return { error: { code: body.code, problem: personText(body) } };
  } finally {
    if (!POLLED.includes(action)) announceChange();
  }
}

export function servePage(message: unknown, sender: Runtime.MessageSender): Promise<PageReply> | undefined {
  const isOurPage = sender.id === browser.runtime.id && sender.url?.startsWith(browser.runtime.getURL('extension/ui/'));
  const { action = '', input } = PageRequest.safeParse(message).data ?? {};
  if (!isOurPage || !isKeyOf(ACTIONS, action)) return undefined;
  return replyTo(action, input);
}
