import { versionMismatch } from '../../shared/errors.ts';
import type { Settings } from '../cli/settings.ts';
import { Browsers } from '../ipc/browsers.ts';
import { SlowCalls } from './slow-calls.ts';

/** What the sessions of one server process share. */
export class Host {
  readonly browsers = new Browsers(() => Promise.reject(versionMismatch('The server does not know this call.')));
  readonly slowCalls = new SlowCalls();

  constructor(readonly settings: Settings) {}
}
