import { useEffect, useState } from 'preact/hooks';
import browser from 'webextension-polyfill';

const LOOK_EVERY_MS = 1000;

/** Chrome hides a new extension's icon, and with it the badge. */
export function PinHint() {
  const [isPinned, setPinned] = useState(true);
  useEffect(() => {
    const look = async () => setPinned((await browser.action.getUserSettings()).isOnToolbar === true);
    void look();
    const timer = setInterval(() => document.hidden || look(), LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  return isPinned ? null : (
    <p class="hint attention">
      <b>Pin the icon</b>, so that you see when an agent waits for you. Click the puzzle piece in the browser's toolbar,
      then the pin beside {browser.runtime.getManifest().name}.
    </p>
  );
}
