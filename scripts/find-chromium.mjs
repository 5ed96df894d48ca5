import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Branded Chrome ignores --load-extension, so only Chromium will do for the tests and the demo. */
export function findChromium() {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)));
  return [process.env.CHROMIUM, ...onPath, '/Applications/Chromium.app/Contents/MacOS/Chromium'].find(
    (path) => path && existsSync(path),
  );
}
