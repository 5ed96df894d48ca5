import { expect, test } from 'vitest';
import { findBrowsers } from './browser-table.ts';
import { checkNode } from './checks.ts';
import { knownClients } from './client-table.ts';
import { launcherScript } from './launcher.ts';
import { registryArguments } from './register.ts';

const HOST = 'notebooklm_mcp_bridge.relay';
const mac = { platform: 'darwin' as const, home: '/Users/a', env: {}, exists: () => true };
const windows = {
  platform: 'win32' as const,
  home: 'C:\\Users\\a',
  env: { APPDATA: 'C:\\Users\\a\\AppData\\Roaming', LOCALAPPDATA: 'C:\\Users\\a\\AppData\\Local' },
  exists: (path: string) => !path.endsWith('Packages'),
};

test("on macOS the manifest goes in each browser's folder, and Brave's in Chrome's too", () => {
  const inFolder = (folder: string) =>
    `/Users/a/Library/Application Support/${folder}/NativeMessagingHosts/${HOST}.json`;
  expect(findBrowsers(mac).found.map(({ manifests }) => manifests)).toEqual(
    [['Google/Chrome'], ['Chromium'], ['Microsoft Edge'], ['BraveSoftware/Brave-Browser', 'Google/Chrome']].map(
      (folders) => folders.map(inFolder),
    ),
  );
});

test("on Windows each browser gets a key under the user's own hive", () => {
  expect(findBrowsers(windows).found.map(({ registryKeys }) => registryKeys[0])).toEqual(
    ['Google\\Chrome', 'Chromium', 'Microsoft\\Edge', 'BraveSoftware\\Brave-Browser'].map(
      (vendor) => `HKCU\\Software\\${vendor}\\NativeMessagingHosts\\${HOST}`,
    ),
  );
  expect(registryArguments.add('KEY', 'C:\\a b\\m.json').join('|')).toBe('add|KEY|/ve|/t|REG_SZ|/d|C:\\a b\\m.json|/f');
});

test('on Linux XDG_CONFIG_HOME counts, and the wrapper of a Snap is not taken for a browser', () => {
  const there = ['/x/microsoft-edge', '/home/a/snap/chromium', '/usr/bin/chromium-browser'];
  const { found, unsupported } = findBrowsers({
    platform: 'linux',
    home: '/home/a',
    env: { XDG_CONFIG_HOME: '/x', PATH: '/usr/bin' },
    exists: (path) => there.includes(path),
  });
  expect(found.map(({ manifests }) => manifests)).toEqual([[`/x/microsoft-edge/NativeMessagingHosts/${HOST}.json`]]);
  expect(unsupported).toEqual([expect.stringContaining('Chromium as a Snap')]);
});

test("clients' configs are where each system keeps them", () => {
  expect(knownClients(mac)[1]?.path).toBe('/Users/a/Library/Application Support/Claude/claude_desktop_config.json');
  expect(knownClients(windows).map(({ path }) => path.slice(11))).toEqual([
    '.claude.json',
    'AppData\\Roaming\\Claude\\claude_desktop_config.json',
    '.cursor\\mcp.json',
    'AppData\\Roaming\\Code\\User\\mcp.json',
    '.codex\\config.toml',
  ]);
});

test("the Store's Claude Desktop is given the config that it reads", () => {
  const configWith = (...present: string[]) => {
    const exists = (path: string) => path.endsWith('Packages') || present.some((part) => path.includes(part));
    return knownClients({ ...windows, exists, list: () => ['Claude_x'] })[1]?.path;
  };
  expect(configWith('AppData\\Roaming\\Claude')).toContain('AppData\\Roaming\\Claude');
  expect(configWith('AppData\\Roaming\\Claude', 'LocalCache')).toContain('LocalCache');
});

test("Windows's launcher prints nothing of its own and keeps a percent sign as text", () => {
  expect(launcherScript('win32', 'C:\\100%\\node.exe', '')).toMatch(
    /^@echo off\r\n.*"BRIDGE_NODE=C:\\100%%\\node.exe".*%\*\r\n$/s,
  );
});

test('an old Node is named', () => {
  expect(['18.20.0', '20.19.9', '20.20.0', '22.0.0'].map((version) => Boolean(checkNode(version).fix))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});
