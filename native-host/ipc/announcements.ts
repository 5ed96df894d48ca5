import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { BridgeError } from '../../shared/errors.ts';
import { configPath } from '../files/config-folder.ts';
import { systemCode, writePrivate } from '../files/json-file.ts';

/** It outlives its relay for as long as the browser runs, which tells a server that waiting is worthwhile. */
const Announcement = z.object({
  profile: z.string(),
  browserPid: z.int().positive(),
  relayPid: z.int().positive(),
  socket: z.string(),
  secret: z.string(),
});
export type Announcement = z.infer<typeof Announcement>;

export function relayFolder(): string {
  return configPath('relays');
}

/** Whoever can read this folder can act as a server. */
export function secureRelayFolder(): void {
  mkdirSync(relayFolder(), { recursive: true, mode: 0o700 });
  if (!process.getuid) return;
  const { uid, mode } = statSync(relayFolder());
  if (uid !== process.getuid())
    throw new BridgeError(
      'PERMISSION_DENIED',
      `${relayFolder()} belongs to another user. Delete it, then restart the browser.`,
    );
  if (mode & 0o077) chmodSync(relayFolder(), 0o700);
}

function pathOf({ profile, browserPid }: Announcement): string {
  return join(relayFolder(), `${profile}.${browserPid}.json`);
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === 'EPERM';
  }
}

/** In the profiles' fixed order. */
export function readAnnouncements(): Announcement[] {
  if (!statSync(relayFolder(), { throwIfNoEntry: false })) return [];
  secureRelayFolder();
  const names = readdirSync(relayFolder()).filter((name) => name.endsWith('.json'));
  return names.sort().flatMap((name) => {
    try {
      return [Announcement.parse(JSON.parse(readFileSync(join(relayFolder(), name), 'utf8')))];
    } catch {
      // Withdrawn since the folder was listed.
      return [];
    }
  });
}

function removeSocket({ socket }: Announcement): void {
  if (process.platform !== 'win32') rmSync(socket, { force: true });
}

export function withdraw(announcement: Announcement): void {
  rmSync(pathOf(announcement), { force: true });
  removeSocket(announcement);
}

/** The new one goes in before the old ones leave, since a server that finds none does not wait. */
export function announce(announcement: Announcement): void {
  const earlier = readAnnouncements();
  writePrivate(pathOf(announcement), JSON.stringify(announcement));
  for (const old of earlier) {
    const isOver = old.profile === announcement.profile || !isRunning(old.browserPid);
    if (!isOver || isRunning(old.relayPid)) continue;
    if (pathOf(old) === pathOf(announcement)) removeSocket(old);
    else withdraw(old);
  }
}
