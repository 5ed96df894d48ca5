import type { Unread } from '../../google/unread.ts';

export function notUnderstood(unread: Unread | undefined): string[] {
  return (unread?.report ?? []).map(({ what, count, items }) => `${what} (${count}): ${items.join(', ')}`);
}
