import { ME, type Rig } from '../../tests/support/rig.ts';

/** The floor: the worker fetches the same replies and discards them, timed from inside the worker. */
export async function bareWorker(rig: Rig) {
  const { worker, close } = await rig.browser.attach();
  const time = (requests: { url: string; body: string }[]) =>
    worker.evaluate(async (requests) => {
      const start = performance.now();
      for (const { url, body } of requests) {
        const response = await fetch(url, {
          method: 'POST',
          body,
          credentials: 'include',
          headers: { 'content-type': 'application/x-www-form-urlencoded' },
        });
        if (!response.ok) throw new Error(`HTTP ${response.status}`);
        await response.body?.pipeTo(new WritableStream());
      }
      return performance.now() - start;
    }, requests);

  /** Repeats the last request that the product made for each call. */
  const replay = (...calls: string[]) =>
    time(
      calls.map((call) => {
        const logged = rig.google.requests(call).at(-1);
        const params = JSON.stringify(logged?.params);
        const envelope = JSON.stringify(call === 'chat' ? [null, params] : [[[call, params, null, 'generic']]]);
        const body = `${new URLSearchParams({ 'f.req': envelope, at: rig.google.account(ME).token })}`;
        return { url: `https://notebook.google.com${logged?.headers[':path']}`, body };
      }),
    );
  return { replay, close };
}
