// Plain JavaScript, because it runs before any dependency is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { findChromium } from './find-chromium.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

/** @param {string} command */
function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: ['inherit', 2, 2] });
  if (status !== 0) fail(`"${command}" failed. Mend the error above and run this again.`);
}

/** @param {string} message */
function fail(message) {
  console.error(message);
  process.exit(1);
}

const installed = 'node_modules/.package-lock.json';
if (!existsSync(installed) || statSync(installed).mtimeMs < statSync('package-lock.json').mtimeMs) {
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund');
}
run('npm run --silent build');

if (!process.argv.includes('--no-browser') && !findChromium()) {
  if (!existsSync('/etc/debian_version')) fail('No Chromium found. Install it, or set CHROMIUM to its executable.');
  const sudo = process.getuid?.() === 0 ? '' : 'sudo ';
  run(`${sudo}apt-get update -qq && ${sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium`);
}
