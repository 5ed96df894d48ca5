let saveCodeCache: (() => void) | undefined;

/** The loader saves its code cache once the code that a start needs has run. */
export function onWarm(save: () => void): void {
  saveCodeCache = save;
}

export function announceWarm(): void {
  saveCodeCache?.();
  saveCodeCache = undefined;
}

/** Left alone, V8 grows its young generation by some 30 MiB under a stream of messages, and is no faster for it. */
export async function keepHeapSmall(): Promise<void> {
  // A code cache is valid only under the flags that it was made with.
  announceWarm();
  (await import('node:v8')).setFlagsFromString('--semi-space-growth-factor=1');
}
