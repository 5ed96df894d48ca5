import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as z from 'zod';
import { BridgeError } from '../../shared/errors.ts';
import { OpenWrites, type OtherProfiles } from '../../shared/messages.ts';
import type { Fields } from '../../shared/rpc.ts';
import { configPath } from '../files/config-folder.ts';
import { systemCode } from '../files/json-file.ts';
import { isRunning } from '../ipc/announcements.ts';

/** As long as a journal keeps a resolved write, so that none comes back from a profile that is gone for good. */
const KEPT_MS = 30 * 86_400_000;
const Stored = OpenWrites.extend({ relayPid: z.int() });

function readProfile(path: string): OtherProfiles['profiles'] {
  try {
    const { writes, relayPid } = Stored.parse(JSON.parse(readFileSync(path, 'utf8')));
    const profile = { writes, isRunning: isRunning(relayPid) };
    if (profile.isRunning || Date.now() - statSync(path).mtimeMs < KEPT_MS) return [profile];
    rmSync(path);
  } catch {
    // It was emptied since the folder was listed, or torn by a power cut.
  }
  return [];
}

/** One file for each browser profile that has open writes. It outlasts the profile's browser. */
export function swapOpenWrites(profile: string, writes: Fields[]): OtherProfiles {
  const folder = configPath('open-writes');
  const own = join(folder, `${profile}.json`);
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (writes.length) {
      writeFileSync(`${own}.part`, JSON.stringify({ relayPid: process.pid, writes }), { mode: 0o600 });
      renameSync(`${own}.part`, own);
    } else rmSync(own, { force: true });
    const others = readdirSync(folder).filter((name) => name.endsWith('.json') && name !== basename(own));
    return { profiles: others.flatMap((name) => readProfile(join(folder, name))) };
  } catch (error) {
    throw new BridgeError(
      'PERMISSION_DENIED',
      `${folder} cannot be written to (${systemCode(error)}), and a write must be noted there first. Check its permissions and the free space.`,
    );
  }
}
