import { withTimeout } from '../../shared/async.ts';
import type { Call } from './batchexecute.ts';
import { Reader } from './reader.ts';
import { at, listAt, required, textAt } from './slots.ts';
import { Unread } from './unread.ts';

const PATIENCE_MS = 3000;

/** The apps, such as `google-drive`, that are switched on in a notebook's chat. */
export function getConnectedApps(notebook: string): Call<string[]> {
  return {
    id: 'EEr8Nb',
    writes: false,
    notebook,
    params: [notebook],
    decode: (result) =>
      listAt('the connected apps', result, 0)
        .filter((app) => at(app, 2))
        .map((app) => required('the id of a connected app', textAt(app, 0))),
  };
}

/** It is only a warning, so a read that fails or hangs gives none. */
export async function hasDriveConnected(account: string, notebook: string): Promise<boolean> {
  const reading = withTimeout(PATIENCE_MS, (signal) =>
    new Reader(account, signal, new Unread()).read(getConnectedApps(notebook)),
  );
  return (await reading.catch((): string[] => [])).includes('google-drive');
}
