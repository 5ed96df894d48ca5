import { join } from 'node:path';

const UNIX = [
  '/bin /boot /dev /etc /lib /lib64 /nix /proc /sbin /snap /sys /usr /var/cache /var/lib /var/log',
  '/Applications /Library /System /private/etc /private/var/db /private/var/log',
].flatMap((names) => names.split(' '));
const WINDOWS = /^([a-z]:|\/mnt\/[a-z])[\\/](Windows|Program Files( \(x86\))?|ProgramData)$/i;
const IN_HOME = ['AppData', 'Library/Application Support', 'Library/Containers', 'snap'];
/** Projects lie in these, even inside a system folder, but none of them is one. */
const SHELVES = [
  '/home /media /mnt /opt /run /srv /tmp /usr/local/src /usr/src /var /var/tmp',
  '/Users /Volumes /private /private/tmp /private/var',
].flatMap((names) => names.split(' '));

/** Whether the folder, with all that is in it, belongs to the system or to installed programs. */
export function isSystemFolder(folder: string, home: string): boolean {
  return UNIX.includes(folder) || WINDOWS.test(folder) || IN_HOME.some((name) => join(home, name) === folder);
}

export function isShelf(folder: string, home: string): boolean {
  return SHELVES.includes(folder) || ['Library', 'AppData/Local/Temp'].some((name) => join(home, name) === folder);
}
