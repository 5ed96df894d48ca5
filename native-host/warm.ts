let listener: (() => void) | undefined;

/** The loader saves its code cache once the code that a start needs has run. */
export function onWarm(save: () => void): void {
  listener = save;
}

export function announceWarm(): void {
  if (listener) setImmediate(listener);
  listener = undefined;
}
