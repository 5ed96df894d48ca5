const QUIET_MS = 150;

let listener: (() => void) | undefined;
let isDue = false;

export function onChange(listen: () => void): void {
  listener = listen;
}

/** Something that the person may need to see has changed. Bursts are heard once. */
export function announceChange(): void {
  if (isDue) return;
  isDue = true;
  setTimeout(() => {
    isDue = false;
    listener?.();
  }, QUIET_MS);
}
