import { setTimeout as sleep } from 'node:timers/promises';

export { sleep };

export async function until<T>(what: string, check: () => T | Promise<T>, timeoutMs = 30_000): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(20)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`Timed out waiting for ${what}.`);
}

export function gate<T = void>() {
  let open!: (value: T) => void;
  const opened = new Promise<T>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}
