import { expect, test, vi } from 'vitest';
import browser from 'webextension-polyfill';
import { askPerson, decide, nextApproval } from './approvals.ts';

const windows = { create: vi.fn(async () => ({ id: 1 })), remove: vi.fn(async () => {}), getAll: async () => [] };
Object.assign(browser, { windows, runtime: { getURL: String, getContexts: async () => [] } });
const ask = (session: string) =>
  askPerson({ purpose: 'name', name: 'work', accounts: [] }, {
    caller: { session },
    signal: new AbortController().signal,
    progress() {},
  } as any).catch(({ message }) => message);

test("one click answers a session's identical requests and no other; two minutes of silence deny", async () => {
  vi.useFakeTimers();
  const consent = { picked: [0], allow: [], confirm: false };
  const answers = Promise.all([ask('a'), ask('b'), ask('a')]);
  decide(nextApproval()!.id, consent);
  await vi.advanceTimersByTimeAsync(120_000);
  expect(await answers).toEqual([consent, expect.stringContaining('did not answer'), consent]);
  expect([windows.create.mock.calls.length, windows.remove.mock.calls.length]).toEqual([1, 1]);
});
