import './no-eval.ts';
import browser from 'webextension-polyfill';
import { connect } from './connect.ts';
import { WIRING } from './features/index.ts';
import { googleTime, knowsGoogleTime } from './google/clock.ts';
import { relayLink } from './link/ask-relay.ts';
import { learnOwnCommand } from './link/installed-command.ts';
import { onWindowClosed } from './person/approvals.ts';
import { servePage } from './person/serve-pages.ts';
import { showBadge } from './person/status.ts';
import { checkUnknownWrites } from './person/unknown-writes.ts';
import { trimActivity } from './pipeline/activity-store.ts';
import { onChange } from './pipeline/changes.ts';
import { profile } from './pipeline/lock-store.ts';
import { expireLocks } from './pipeline/locks.ts';
import { openJournal, provideKinds } from './pipeline/open-journal.ts';
import { provideUndos } from './pipeline/undo.ts';

const WAKE_UP_PERIOD_MS = 30_000;
const WAKE_UPS = 3;
/** After this long an unknown write is looked for only when someone asks. */
const WATCHED_FOR_MS = 6 * 3_600_000;

async function setAlarms(): Promise<void> {
  // Chrome's shortest period is 30 s. Staggered alarms bring a dead worker back sooner.
  for (let index = 0; index < WAKE_UPS; index++) {
    const when = Date.now() + WAKE_UP_PERIOD_MS * (1 + index / WAKE_UPS);
    await browser.alarms.create(`wake-${index}`, { when, periodInMinutes: WAKE_UP_PERIOD_MS / 60_000 });
  }
  await browser.alarms.create('tidy', { delayInMinutes: 1, periodInMinutes: 24 * 60 });
  await browser.alarms.create('settle', { periodInMinutes: 5 });
}

async function tidy(): Promise<void> {
  await expireLocks();
  await trimActivity();
  // This computer's clock could be a year ahead.
  if (knowsGoogleTime()) await (await openJournal()).store.expire(googleTime());
}

provideKinds(WIRING.kinds);
provideUndos(WIRING.undos);
// Without a listener for onStartup, Chrome does not start an installed extension with the browser.
browser.runtime.onStartup.addListener(setAlarms);
browser.runtime.onInstalled.addListener(setAlarms);
browser.alarms.onAlarm.addListener(({ name }) => {
  if (name === 'settle') return checkUnknownWrites(WATCHED_FOR_MS).catch(() => {});
  return name === 'tidy' ? tidy() : connect();
});
browser.runtime.onMessage.addListener(servePage);
browser.windows.onRemoved.addListener(onWindowClosed);
onChange(showBadge);
void learnOwnCommand();
relayLink.firstTry = connect();
void profile().then(({ isNew }) => (isNew ? browser.runtime.openOptionsPage() : undefined));
