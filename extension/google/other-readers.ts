import { sleep } from '../../shared/async.ts';
import { hasCode } from '../../shared/errors.ts';
import { peekAccounts } from './accounts.ts';
import { getNotebook } from './notebook-row.ts';
import { Reader } from './reader.ts';
import { Unread } from './unread.ts';

const PATIENCE_MS = 3000;

/** The other signed-in accounts that Google does not refuse this notebook. A person waits for it, so it is brief. */
export async function otherReaders(id: string, account: string): Promise<string[]> {
  const signedIn = await Promise.race([peekAccounts().catch(() => []), sleep(PATIENCE_MS).then(() => [])]);
  const others = signedIn.filter((email) => email !== account);
  const isRefused = await Promise.all(
    others.map((email) =>
      new Reader(email, AbortSignal.timeout(PATIENCE_MS), new Unread()).read(getNotebook(id)).then(
        () => false,
        (error) => hasCode(error, 'NOT_FOUND', 'PERMISSION_DENIED'),
      ),
    ),
  );
  return others.filter((_, index) => !isRefused[index]);
}
