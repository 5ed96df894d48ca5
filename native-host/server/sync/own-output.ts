import { closeSync, fstatSync, openSync, readSync, type Stats, statSync } from 'node:fs';

const ECHO_WITHIN_MS = 3000;
const SAMPLE_CHARS = 1000;
const SHORTEST_SAMPLE = 20;
const TAIL_BYTES = 16_384;

const identityOf = ({ dev, ino }: Stats) => `${dev} ${ino}`;
const lastPrinted = new Map<NodeJS.WriteStream, { at: number; sample: string }>();
let logs: Set<string> | undefined;

function knownLogs(): Set<string> {
  // Some network drives give every file the number 0.
  logs ??= new Set([fstatSync(1), fstatSync(2)].filter((stats) => stats.isFile() && stats.ino).map(identityOf));
  return logs;
}

/** Whether this process's output goes into the file. To sync it would be to change it again. */
export function isOwnOutput(stats: Stats): boolean {
  return knownLogs().size > 0 && knownLogs().has(identityOf(stats));
}

/** Behind a pipe, as with `tee`, the log can be known only by what turns up in it. */
export function rememberOutput(): void {
  for (const stream of [process.stdout, process.stderr].filter(({ isTTY }) => !isTTY)) {
    stream.write = new Proxy(stream.write, {
      apply(write, self, args) {
        const sample = String(args[0]).slice(-SAMPLE_CHARS);
        if (sample.length >= SHORTEST_SAMPLE) lastPrinted.set(stream, { at: Date.now(), sample });
        return Reflect.apply(write, self, args);
      },
    });
  }
}

function tailOf(path: string, size: number): string {
  const [file, buffer] = [openSync(path, 'r'), Buffer.alloc(TAIL_BYTES)];
  try {
    return buffer.toString('utf8', 0, readSync(file, buffer, 0, TAIL_BYTES, Math.max(size - TAIL_BYTES, 0)));
  } finally {
    closeSync(file);
  }
}

/** Progress can reach a piped log before the first run has read it. */
export function isOwnLog(path: string, stats: Stats): boolean {
  return lastPrinted.size ? provesOwnOutput(path) : isOwnOutput(stats);
}

/** A file that took in our last words as we printed them is our log from then on. */
export function provesOwnOutput(path: string): boolean {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return false;
    const echoes = [...lastPrinted.values()].some(({ at, sample }) => {
      if (Math.abs(stats.mtimeMs - at) > ECHO_WITHIN_MS) return false;
      const tail = tailOf(path, stats.size);
      return sample.split('\n').every((line) => tail.includes(line));
    });
    if (echoes && stats.ino) knownLogs().add(identityOf(stats));
    return echoes || isOwnOutput(stats);
  } catch {
    // It is gone or unreadable, which the next run must see.
    return false;
  }
}
