import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { BridgeError } from '../../shared/errors.ts';
import { NATIVE_HOST } from '../../shared/product.ts';
import { writePrivate } from '../files/json-file.ts';
import { appPaths, hostManifest } from './app.ts';
import type { Registration } from './browser-table.ts';
import { type InstallRecord, makeFolderFor } from './record.ts';

export const registryArguments = {
  add: (key: string, manifest: string) => ['add', key, '/ve', '/t', 'REG_SZ', '/d', manifest, '/f'],
  query: (key: string) => ['query', key, '/ve'],
  remove: (key: string) => ['delete', key, '/f'],
};

function registry(args: string[]): boolean {
  return spawnSync('reg.exe', args, { stdio: 'ignore', windowsHide: true }).status === 0;
}

/** The registry names a file, which can be anywhere. */
function manifestsOf({ manifests, registryKeys }: Registration): string[] {
  return registryKeys.length ? [join(appPaths().folder, `${NATIVE_HOST}.json`)] : manifests;
}

export function register(browser: Registration, record: InstallRecord): void {
  record.browsers = [...record.browsers.filter(({ name }) => name !== browser.name), browser];
  for (const manifest of manifestsOf(browser)) {
    makeFolderFor(manifest, record);
    writePrivate(manifest, hostManifest(appPaths().launcher));
    for (const key of browser.registryKeys) {
      if (!registry(registryArguments.add(key, manifest)))
        throw new BridgeError(
          'PERMISSION_DENIED',
          `The registry key ${key} could not be written. Ask your administrator to allow that.`,
        );
    }
  }
}

function isOurs(manifest: string): boolean {
  try {
    return (
      JSON.stringify(JSON.parse(readFileSync(manifest, 'utf8'))) ===
      JSON.stringify(JSON.parse(hostManifest(appPaths().launcher)))
    );
  } catch {
    return false;
  }
}

/** The first file or key that is missing or has been changed. */
export function brokenPart(browser: Registration): string | undefined {
  return (
    manifestsOf(browser).find((manifest) => !isOurs(manifest)) ??
    browser.registryKeys.find((key) => !registry(registryArguments.query(key)))
  );
}

export function unregister(browser: Registration): void {
  for (const manifest of manifestsOf(browser)) rmSync(manifest, { force: true });
  for (const key of browser.registryKeys) registry(registryArguments.remove(key));
}
