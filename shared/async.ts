export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener('abort', abort);
      resolve();
    }, ms);
    signal?.addEventListener('abort', abort, { once: true });
  });
}

/** Calls `step` with growing pauses until it gives a value. Gives undefined once the time is up. */
export async function poll<T>(
  step: () => Promise<T | undefined>,
  {
    forMs,
    firstPauseMs = 250,
    maxPauseMs = 5000,
    signal,
  }: { forMs: number; firstPauseMs?: number; maxPauseMs?: number; signal?: AbortSignal },
): Promise<T | undefined> {
  const deadline = Date.now() + forMs;
  for (let pause = firstPauseMs; ; pause = Math.min(pause * 1.5, maxPauseMs)) {
    const value = await step();
    if (value !== undefined || Date.now() >= deadline) return value;
    await sleep(Math.min(pause, deadline - Date.now()), signal);
  }
}

/** Runs tasks that share a name one after another. All names are taken at once, so none can deadlock. */
export class Turns {
  readonly #last = new Map<string, Promise<unknown>>();

  get any(): boolean {
    return this.#last.size > 0;
  }

  isTaken(name: string): boolean {
    return this.#last.has(name);
  }

  take<T>(names: string[], task: () => Promise<T>): Promise<T> {
    const result = Promise.all(names.map((name) => this.#last.get(name))).then(task);
    const done = result
      .catch(() => {})
      .then(() => {
        for (const name of names) if (this.#last.get(name) === done) this.#last.delete(name);
      });
    for (const name of names) this.#last.set(name, done);
    return result;
  }
}

/** Callers that ask for the same thing while it is under way share one run. */
export class SharedRuns<T> {
  readonly #running = new Map<string, Promise<T>>();

  join(name: string, start: () => Promise<T>): Promise<T> {
    const run = this.#running.get(name) ?? start().finally(() => this.#running.delete(name));
    this.#running.set(name, run);
    return run;
  }
}

/** A promise that fails is forgotten, so that one passing fault does not last for the life of the process. */
export function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => {
    if (made) return made.value;
    const value = make();
    made = { value };
    if (value instanceof Promise)
      value.catch(() => {
        made = undefined;
      });
    return value;
  };
}

/** Stops waiting when the signal fires. The work itself goes on. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** AbortSignal.timeout() cannot be cleared, and Chrome keeps a request's memory until its signal has fired. */
export async function withTimeout<T>(
  ms: number,
  task: (signal: AbortSignal) => Promise<T>,
  caller?: AbortSignal,
): Promise<T> {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), ms);
  return task(caller ? AbortSignal.any([caller, timeout.signal]) : timeout.signal).finally(() => clearTimeout(timer));
}
