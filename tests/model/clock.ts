export const MINUTE = 60_000;

/** Google's time. Each reading moves it on, so that it orders events. */
export const clock = {
  time: 0,
  now: () => ++clock.time,
  pass(ms: number) {
    clock.time += ms;
  },
};
