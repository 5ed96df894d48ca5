import { expect, test } from 'vitest';
import { type Sighting, verdict } from './verdict.ts';

const write: any = { state: 'SENT', sentAt: 1000, createdAt: 1000 };
const made: Sighting = { of: 'creation', others: [{ id: 'a', createdAt: 1010, evidence: 'likeness' }] };

test.each<[Sighting, boolean, string]>([
  [made, true, 'only looks alike'],
  [made, false, 'refused'],
  [{ of: 'creation', others: [] }, true, 'refused'],
  [{ of: 'change', target: 'done' }, true, 'done'],
  [{ of: 'change', target: 'untouched' }, true, 'refused'],
])('a refusal of a request that left late yields to the listing: %j, %s', (sighting, wasDelayed, expected) => {
  const attempt = { fate: 'refused', resent: 'no', reconnectMs: 0, wasDelayed } as const;
  expect(verdict({ write, attempt, sighting, now: 1100, isLast: true }).case).toBe(expected);
});
