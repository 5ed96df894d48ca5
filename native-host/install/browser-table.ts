import { NATIVE_HOST } from '../../shared/product.ts';
import { pathsOf, type System } from './system.ts';

/** `alsoReads` names the browser whose registrations it reads outside Linux. */
const BROWSERS = [
  {
    name: 'Chrome',
    data: { linux: 'google-chrome', darwin: 'Google/Chrome', win32: 'Google/Chrome' },
    commands: ['google-chrome', 'google-chrome-stable'],
    app: 'Google Chrome',
    exe: 'chrome.exe',
    sandboxes: ['.var/app/com.google.Chrome'],
  },
  {
    name: 'Chromium',
    data: { linux: 'chromium', darwin: 'Chromium', win32: 'Chromium' },
    commands: ['chromium', 'chromium-browser'],
    app: 'Chromium',
    exe: 'chrome.exe',
    sandboxes: ['.var/app/org.chromium.Chromium', 'snap/chromium'],
  },
  {
    name: 'Edge',
    data: { linux: 'microsoft-edge', darwin: 'Microsoft Edge', win32: 'Microsoft/Edge' },
    commands: ['microsoft-edge', 'microsoft-edge-stable'],
    app: 'Microsoft Edge',
    exe: 'msedge.exe',
    sandboxes: ['.var/app/com.microsoft.Edge'],
  },
  {
    name: 'Brave',
    data: {
      linux: 'BraveSoftware/Brave-Browser',
      darwin: 'BraveSoftware/Brave-Browser',
      win32: 'BraveSoftware/Brave-Browser',
    },
    commands: ['brave-browser', 'brave'],
    app: 'Brave Browser',
    exe: 'brave.exe',
    sandboxes: ['.var/app/com.brave.Browser', 'snap/brave'],
    alsoReads: 'Google/Chrome',
  },
];

/** MCP clients strip these from a server, and on Linux a browser needs them to find the screen and the keyring. */
const DESKTOP =
  'DISPLAY WAYLAND_DISPLAY XAUTHORITY DBUS_SESSION_BUS_ADDRESS XDG_RUNTIME_DIR XDG_CURRENT_DESKTOP KDE_SESSION_VERSION XDG_CONFIG_HOME LANG'.split(
    ' ',
  );

type Row = (typeof BROWSERS)[number];

/** Where one browser looks for the host: in files, or on Windows in the registry. */
export interface Registration {
  name: string;
  manifests: string[];
  registryKeys: string[];
  start?: { executable: string; dataDir: string; desktop: Record<string, string> };
}

function registryKey(vendorPath: string): string {
  return `HKCU\\Software\\${vendorPath.replaceAll('/', '\\')}\\NativeMessagingHosts\\${NATIVE_HOST}`;
}

function manifestIn(userDataDir: string, system: System): string {
  return pathsOf(system).join(userDataDir, 'NativeMessagingHosts', `${NATIVE_HOST}.json`);
}

function executableOf({ commands, app, exe, data }: Row, system: System): string | undefined {
  const { platform, home, env } = system;
  const { join, onPath, browserData } = pathsOf(system);
  if (platform === 'win32') {
    const bases = [env.ProgramFiles, env['ProgramFiles(x86)'], browserData];
    return bases.flatMap((base) => (base ? join(base, data.win32, 'Application', exe) : [])).find(system.exists);
  }
  if (platform === 'darwin')
    return ['/', home].map((base) => join(base, 'Applications', `${app}.app/Contents/MacOS`, app)).find(system.exists);
  const folders = onPath.filter((folder) => !folder.startsWith('/snap/'));
  return folders.flatMap((folder) => commands.map((name) => join(folder, name))).find(system.exists);
}

export function findBrowsers(system: System): { found: Registration[]; unsupported: string[] } {
  const { platform, home, env, exists } = system;
  const { join, browserData } = pathsOf(system);
  const found: Registration[] = [];
  const unsupported: string[] = [];
  const desktop = Object.fromEntries(DESKTOP.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
  for (const row of BROWSERS) {
    const { name, data, alsoReads } = row;
    const isLinux = platform !== 'win32' && platform !== 'darwin';
    const own = isLinux ? data.linux : data[platform];
    const sandbox = isLinux ? row.sandboxes.find((folder) => exists(join(home, folder))) : undefined;
    if (sandbox)
      unsupported.push(
        `${name} as a ${sandbox.startsWith('snap') ? 'Snap' : 'Flatpak'} is not supported: its sandbox cannot start the host. Install its ordinary package.`,
      );
    const executable = executableOf(row, system);
    // Beside a sandboxed browser, a command of that name may only be its wrapper.
    if (!exists(join(browserData, own)) && (!executable || sandbox)) continue;
    const folders = alsoReads && !isLinux ? [own, alsoReads] : [own];
    found.push({
      name,
      manifests: platform === 'win32' ? [] : folders.map((folder) => manifestIn(join(browserData, folder), system)),
      registryKeys: platform === 'win32' ? folders.map(registryKey) : [],
      start: executable ? { executable, dataDir: join(browserData, own), desktop } : undefined,
    });
  }
  if (env.WSL_DISTRO_NAME)
    unsupported.push(
      'A browser on Windows cannot reach a host inside WSL. Run setup, and the server, with Node on Windows.',
    );
  return { found, unsupported };
}

/** For a profile folder of any browser. Windows has no registration for one folder; forks read Chrome's or Chromium's key. */
export function registrationFor(userDataDir: string, system: System): Registration {
  const onWindows = system.platform === 'win32';
  return {
    name: userDataDir,
    manifests: onWindows ? [] : [manifestIn(userDataDir, system)],
    registryKeys: onWindows ? ['Google/Chrome', 'Chromium'].map(registryKey) : [],
  };
}
