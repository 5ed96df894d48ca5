import { Turns } from '../../../shared/async.ts';
import { Browsers } from '../../ipc/browsers.ts';
import { Conversations } from './conversations.ts';
import type { Settings } from './settings.ts';
import { Shelf } from './shelf.ts';
import { SlowCalls } from './slow-calls.ts';
import { Transfers } from './transfers.ts';

/** What the sessions of one server process share. */
export class Host {
  readonly transfers = new Transfers();
  readonly browsers = new Browsers(this.transfers.serve);
  readonly slowCalls = new SlowCalls();

  /** One at a time in each notebook, since they share its free slots. */
  readonly syncs = new Turns();
  readonly shelf = new Shelf();
  readonly conversations: Conversations;

  constructor(readonly settings: Settings) {
    this.conversations = new Conversations(settings.conversationMs);
  }
}
