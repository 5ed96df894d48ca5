import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';

export const hasXvfb = !spawnSync('Xvfb', ['-help']).error;

/** Starts a screen that lasts for one test, and gives its display. */
export async function virtualScreen(): Promise<string> {
  const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x900x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  onTestFinished(() => void xvfb.kill());
  await once(xvfb, 'spawn');
  return `:${`${await once(xvfb.stdout, 'data')}`.trim()}`;
}
