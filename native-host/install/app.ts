import { createHash } from 'node:crypto';
import { chmodSync, cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { key } from '../../manifest.json';
import { COMMAND_FILE } from '../../shared/own-command.ts';
import { NATIVE_HOST, PRODUCT } from '../../shared/product.ts';
import { jsonText } from '../../shared/text.ts';
import { configPath } from '../files/config-folder.ts';
import { writePrivate } from '../files/json-file.ts';
import { commandFor } from './command-line.ts';
import { launcherScript } from './launcher.ts';

/** Where setup puts the product, so that it works after the folder that it came from is gone. */
export function appPaths() {
  const folder = configPath('app');
  return {
    folder,
    extension: join(folder, 'extension'),
    host: join(folder, 'host'),
    main: join(folder, 'host', 'main.cjs'),
    launcher: join(folder, process.platform === 'win32' ? `${PRODUCT}.cmd` : PRODUCT),
  };
}

/** Chrome derives it from the manifest's key, so it is the same on every machine. */
export function extensionId(): string {
  const digest = createHash('sha256').update(Buffer.from(key, 'base64')).digest('hex');
  return digest.slice(0, 32).replace(/./g, (digit) => String.fromCharCode(97 + Number.parseInt(digit, 16)));
}

export function hostManifest(launcher: string): string {
  return jsonText({
    name: NATIVE_HOST,
    description: 'Relays MCP servers to the NotebookLM MCP Bridge extension',
    path: launcher,
    type: 'stdio',
    allowed_origins: [`chrome-extension://${extensionId()}/`],
  });
}

/** Copies first and swaps after, so that a failed upgrade leaves the old version working. */
function replaceFolder(from: string, to: string): void {
  const [incoming, outgoing] = [`${to}.new`, `${to}.old`];
  for (const leftover of [incoming, outgoing]) rmSync(leftover, { recursive: true, force: true });
  for (const name of readdirSync(from, { recursive: true, encoding: 'utf8' })) {
    if (!statSync(join(from, name)).isFile()) continue;
    // File by file, so that a read-only package does not make a read-only copy.
    mkdirSync(dirname(join(incoming, name)), { recursive: true, mode: 0o700 });
    cpSync(join(from, name), join(incoming, name));
    chmodSync(join(incoming, name), 0o600);
  }
  if (existsSync(to)) renameSync(to, outgoing);
  renameSync(incoming, to);
  rmSync(outgoing, { recursive: true, force: true });
}

export function installApp(): void {
  const { extension, host, main, launcher } = appPaths();
  replaceFolder(join(__dirname, '..', 'extension'), extension);
  replaceFolder(__dirname, host);
  writePrivate(join(extension, COMMAND_FILE), jsonText(commandFor(host)));
  rmSync(configPath('cache'), { recursive: true, force: true });
  writePrivate(launcher, launcherScript(process.platform, process.execPath, main), 0o700);
}
