/** A Date header is cut to the second, and takes a moment to arrive. */
const HEADER_GRAIN_MS = 2000;

let offset: number | undefined;
let last = 0;

/** Without a header, this computer's clock has to do. */
export function learnTime(dateHeader: string | null): void {
  const heard = Date.parse(dateHeader ?? '') || Date.now();
  const agrees = (time: number) => Math.abs(time - heard) < HEADER_GRAIN_MS;
  if (offset !== undefined && agrees(performance.now() + offset)) return;
  offset = (agrees(Date.now()) ? Date.now() : heard) - performance.now();
}

export function knowsGoogleTime(): boolean {
  return offset !== undefined;
}

/**
 * Google's time, which is what its objects are stamped with, and which stays right when this computer's clock is not.
 * It is never the same twice, so that it can order records.
 */
export function googleTime(): number {
  const time = offset === undefined ? Date.now() : performance.now() + offset;
  const isTie = time <= last && time > last - HEADER_GRAIN_MS;
  last = isTie ? last + 0.001 : time;
  return last;
}
