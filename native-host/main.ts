#!/usr/bin/env node
// Runs one of the bundles with V8's code cache, which halves the start. Node 20 has no built-in way to do so.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { BUILD } from '../shared/product.ts';
import { configPath } from './files/config-folder.ts';

/** Relays and stdio servers run for long and in numbers, so each has a bundle that holds nothing else. */
function entryFor(args: string[]): string {
  const [first = '-'] = args;
  // Chrome starts the relay with the extension's origin as its argument.
  if (first.startsWith('chrome-extension://')) return 'relay';
  const namesCommand = !first.startsWith('-');
  const wantsText = args.some((arg) => ['-h', '--help', '-v', '--version'].includes(arg));
  const namesTransport = process.env.NOTEBOOKLM_TRANSPORT || args.some((arg) => arg.startsWith('--transport'));
  return namesCommand || wantsText || namesTransport ? 'cli' : 'stdio';
}

const entry = entryFor(process.argv.slice(2));
const bundle = join(__dirname, `${entry}.cjs`);
const cache = configPath('cache', `${entry}-${BUILD}-${process.version}-${process.arch}`);

function readCache(): Buffer | undefined {
  try {
    return readFileSync(cache);
  } catch {
    return undefined;
  }
}

function saveCache(script: Script): void {
  try {
    // Not recursive: a run that was never set up leaves no config folder behind.
    mkdirSync(dirname(cache), { mode: 0o700 });
  } catch {
    // It is there already, or the write below fails too.
  }
  try {
    writeFileSync(`${cache}.${process.pid}`, script.createCachedData(), { mode: 0o600 });
    renameSync(`${cache}.${process.pid}`, cache);
  } catch {
    // The next start is merely slower.
  }
}

const cachedData = readCache();
const script = new Script(`(function (exports, require, __dirname) {${readFileSync(bundle, 'utf8')}\n})`, {
  filename: bundle,
  cachedData,
});
const host: { onWarm?: (save: () => void) => void } = {};
script.runInThisContext()(host, require, __dirname);
if (!cachedData || script.cachedDataRejected) host.onWarm?.(() => saveCache(script));
