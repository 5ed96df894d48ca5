import type { ErrorCode } from '../../../shared/errors.ts';
import { type BridgeError, hasCode } from '../../../shared/errors.ts';
import type { Link } from '../../ipc/link.ts';
/**
 * Tries the browser profiles in order, until one gives a result that is enough. Otherwise it gives the last result,
 * or if all refused, the first refusal that says more than "signed out".
 */
export async function acrossProfiles<T>(
  links: Link[],
  attempt: (link: Link) => Promise<T>,
  { isEnough = () => true, passedOver = [] }: { isEnough?(result: T): boolean; passedOver?: ErrorCode[] },
): Promise<T> {
  let last: { result: T } | undefined;
  let refusal: BridgeError | undefined;
  for (const link of links) {
    try {
      last = { result: await attempt(link) };
      if (isEnough(last.result)) break;
    } catch (error) {
      if (!hasCode(error, ...passedOver)) throw error;
      if (!refusal || refusal.code === 'AUTH_REQUIRED') refusal = error;
    }
  }
  if (!last) throw refusal;
  return last.result;
}
