import { randomUUID } from 'node:crypto';
import { BUILD } from '../../shared/product.ts';
import type { Browsers } from '../ipc/browsers.ts';
import type { Link } from '../ipc/link.ts';

export function isCurrent({ versions: { relay, extension } }: Link): boolean {
  return relay.build === BUILD && extension.build === BUILD;
}

/** Asks each extension that runs other code to load what is on disk. True once some are connected and all are current. */
export async function refreshExtensions(browsers: Browsers): Promise<boolean> {
  const links = await browsers.reachable();
  const params = { caller: { session: randomUUID(), client: 'setup' }, input: {} };
  const stale = links.filter((link) => !isCurrent(link));
  await Promise.allSettled(
    stale.map(({ peer }) => peer.request('reload_if_stale', params, { signal: AbortSignal.timeout(1000) })),
  );
  return links.length > 0 && !stale.length;
}
