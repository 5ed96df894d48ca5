import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { onTestFinished } from 'vitest';
import { shellQuoted } from '../../native-host/install/command-line.ts';
import type { Rig } from './rig.ts';
import { until } from './wait.ts';

export const KEYS = { enter: '\r', down: '\x1b[B', ctrlD: '\x04' };

/** A command on a real terminal, which util-linux's `script` provides. */
export function onTerminal(rig: Rig, args: string[], { columns = 80, cwd = rig.project } = {}) {
  const command = [process.execPath, rig.main, ...args].map(shellQuoted).join(' ');
  const child = spawn('script', ['-qec', `stty cols ${columns} rows 24; ${command}`, '/dev/null'], {
    cwd,
    env: { HOME: rig.home, PATH: '/usr/bin:/bin', TERM: 'xterm-256color' },
  });
  onTestFinished(() => void child.kill());
  const closed = once(child, 'close');
  let [raw, seenTo] = ['', 0];
  child.stdout.setEncoding('utf8').on('data', (chunk) => {
    raw += chunk;
  });
  /** All that was ever shown, even if it was wiped later. */
  const shown = () => stripVTControlCharacters(raw).replaceAll('\r', '');
  return {
    shown,
    type: (keys: string) => void child.stdin.write(keys),
    /** Looks on from the last thing seen. */
    async sees(text: string): Promise<void> {
      await until(`"${text}"`, () => shown().includes(text, seenTo)).catch((error) => {
        throw new Error(`${error.message}, in:\n${shown()}`);
      });
      seenTo = shown().indexOf(text, seenTo) + text.length;
    },
    async ends() {
      const [status] = await closed;
      return { status, shown: shown() };
    },
  };
}
