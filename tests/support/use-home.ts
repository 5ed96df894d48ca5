import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, vi } from 'vitest';

/** An empty home folder for each test. */
export function useHome() {
  const home = {
    path: '',
    write(name: string, content: string | Uint8Array): string {
      const file = join(home.path, name);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
      return file;
    },
  };
  beforeEach(() => {
    home.path = realpathSync(mkdtempSync(join(tmpdir(), 'nlm-home-')));
    vi.stubEnv('HOME', home.path);
  });
  afterEach(() => {
    vi.unstubAllEnvs();
    rmSync(home.path, { recursive: true, force: true });
  }, 120_000);
  return home;
}
