import type { Settings } from '../cli/settings.ts';
import { Browsers } from '../ipc/browsers.ts';
import { SlowCalls } from './slow-calls.ts';
import { Transfers } from './transfers.ts';

/** What the sessions of one server process share. */
export class Host {
  readonly transfers = new Transfers();
  readonly browsers = new Browsers(this.transfers.serve);
  readonly slowCalls = new SlowCalls();

  constructor(readonly settings: Settings) {}
}
