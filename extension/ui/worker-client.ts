import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';
import type { Actions } from '../person/actions.ts';
import type { PageReply } from '../person/serve-pages.ts';

export type ResultOf<Name extends keyof Actions> = Awaited<ReturnType<Actions[Name]>>;
type InputOf<Name extends keyof Actions> = Parameters<Actions[Name]>[0];
export type Reply<Name extends keyof Actions> = PageReply<ResultOf<Name>>;

const NO_WORKER: PageReply = {
  error: { code: 'INTERNAL', problem: 'The extension does not answer. Reload it at chrome://extensions.' },
};

export async function ask<Name extends keyof Actions>(action: Name, input: InputOf<Name>): Promise<Reply<Name>> {
  return ((await browser.runtime.sendMessage({ action, input }).catch(() => undefined)) ?? NO_WORKER) as Reply<Name>;
}

type Reading = 'status' | 'accounts' | 'approval';

/** The worker's latest reply, which is undefined until the first. */
export function useReading<Name extends Reading>(action: Name, everyMs?: number) {
  const [reply, setReply] = useState<Reply<Name>>();
  const counts = useRef({ asked: 0, shown: 0 }).current;
  const refresh = useCallback(async () => {
    const turn = ++counts.asked;
    const fresh = await ask<Reading>(action, null);
    if (turn < counts.shown) return;
    counts.shown = turn;
    // An equal reply keeps its identity, so that nothing is drawn again.
    setReply((old) => (JSON.stringify(old) === JSON.stringify(fresh) ? old : (fresh as Reply<Name>)));
  }, [action, counts]);
  useEffect(() => {
    void refresh();
    const timer = everyMs && setInterval(() => document.hidden || refresh(), everyMs);
    return () => clearInterval(timer);
  }, [refresh, everyMs]);
  return [reply, refresh] as const;
}

export type Act = <Name extends keyof Actions>(action: Name, input: InputOf<Name>) => Promise<void>;

/** Does what the person clicked, keeps its failure to show, and then refreshes. */
export function useAct(refresh: () => Promise<void>): [Act, string | undefined] {
  const [failure, setFailure] = useState<string>();
  const act: Act = useCallback(
    async (action, input) => {
      setFailure((await ask(action, input)).error?.problem);
      await refresh();
    },
    [refresh],
  );
  return [act, failure];
}
