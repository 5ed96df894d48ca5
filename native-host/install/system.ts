import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { posix, win32 } from 'node:path';

/** What the tables of browsers and clients depend on, so that each system's paths can be worked out on any other. */
export interface System {
  platform: NodeJS.Platform;
  home: string;
  env: Record<string, string | undefined>;
  exists(path: string): boolean;
  list(folder: string): string[];
}

export function thisSystem(): System {
  return { platform: process.platform, home: homedir(), env: process.env, exists: existsSync, list: readdirSync };
}

export function pathsOf({ platform, home, env }: System) {
  const { join, delimiter } = platform === 'win32' ? win32 : posix;
  function usual(onWindows: string, onLinux: string): string {
    if (platform === 'win32') return onWindows;
    return platform === 'darwin' ? join(home, 'Library/Application Support') : onLinux;
  }
  const xdgConfig = env.XDG_CONFIG_HOME || join(home, '.config');
  const localAppData = env.LOCALAPPDATA || join(home, 'AppData/Local');
  return {
    join,
    onPath: (env.PATH ?? '').split(delimiter).filter(Boolean),
    settings: usual(env.APPDATA || join(home, 'AppData/Roaming'), xdgConfig),
    browserData: usual(localAppData, xdgConfig),
    appData: usual(localAppData, env.XDG_DATA_HOME || join(home, '.local/share')),
  };
}
