import { useEffect, useState } from 'preact/hooks';

const TICK_MS = 1000;
const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;
const relative = new Intl.RelativeTimeFormat('en');

export function clock(time: number): string {
  const isToday = new Date(time).toDateString() === new Date().toDateString();
  return new Date(time).toLocaleString([], isToday ? { timeStyle: 'short' } : { dateStyle: 'medium' });
}

export function ago(time: number, now: number): string {
  const [unit, ms] = UNITS.find(([, ms]) => now - time >= ms) ?? [];
  return unit && ms ? relative.format(-Math.floor((now - time) / ms), unit) : 'just now';
}

export function useNow(): number {
  const [now, setNow] = useState(Date.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  return now;
}
