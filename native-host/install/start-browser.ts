import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { extensionId } from './app.ts';
import { readRecord } from './record.ts';

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** The profile in which the extension has stored something. */
function profileWithExtension(dataDir: string): string | undefined {
  return namesIn(dataDir).find((profile) =>
    namesIn(join(dataDir, profile, 'IndexedDB')).some((name) => name.includes(extensionId())),
  );
}

/** False when setup found no browser that it knows how to start. */
export async function startBrowser(): Promise<boolean> {
  const known = readRecord().browsers.flatMap(({ start }) =>
    start && existsSync(start.executable) ? { ...start, profile: profileWithExtension(start.dataDir) } : [],
  );
  const browser = known.find(({ profile }) => profile) ?? known[0];
  if (!browser) return false;
  // Loaded here, since no other call of a server needs it.
  const { spawn } = await import('node:child_process');
  const args = browser.profile ? [`--profile-directory=${browser.profile}`] : [];
  spawn(browser.executable, args, { detached: true, stdio: 'ignore', env: { ...browser.desktop, ...process.env } })
    .on('error', () => {})
    .unref();
  return true;
}
