import { resolve } from 'node:path';
import { errorBody, hasCode, invalid } from '../../shared/errors.ts';
import { expandHome } from '../files/project.ts';
import { permittedPath } from '../files/roots.ts';
import { walk } from '../sync/walk.ts';
import { watchFolders } from '../sync/watch.ts';
import { parseCommand } from './command.ts';
import { show } from './sync-report.ts';
import { reportFailure } from './terminal.ts';
import { TERMINAL_FLAGS, TerminalSession } from './terminal-session.ts';

const FLAGS = {
  name: { value: 'TEXT', help: "Prefix of the sources' titles; by default the project's folder and the path" },
  'dry-run': { help: 'Only show the plan' },
  watch: { help: 'Keep running, and sync after each change' },
  ...TERMINAL_FLAGS,
};
const SOME_FILES_FAILED = 13;
/** Also brings back what was deleted in the web app. */
const RESYNC_MS = 300_000;
const RETRY_MS = 3000;

export async function sync(args: string[], usage: string): Promise<void> {
  const {
    values,
    words: [given],
  } = parseCommand(args, usage, FLAGS, 1);
  if (!given) throw invalid('Give the folder to sync.');
  const path = resolve(expandHome(given));
  const asJson = values.json === true;
  await TerminalSession.run(values, async (terminal) => {
    await terminal.requireNotebook();
    const input = { path, name: values.name, dry_run: values['dry-run'], max_paths: Number.MAX_SAFE_INTEGER };
    const run = async (isRepeat: boolean) => show(await terminal.call('sync_folder', input), asJson, isRepeat);
    if (!values.watch) {
      if (!(await run(false))) process.exitCode = SOME_FILES_FAILED;
      return;
    }
    const roots = await terminal.session.roots();
    for (let isRepeat = false, faults = 0; ; isRepeat = true) {
      // Watching starts before the run, so that a change during it is not missed.
      let changed = watchFolders([]);
      try {
        changed = watchFolders(walk(permittedPath(path, roots), roots).folders);
        await run(isRepeat);
        faults = 0;
        if (!isRepeat) console.error('Watching for changes. Ctrl-C stops.');
        await changed(RESYNC_MS);
      } catch (error) {
        if (!isRepeat || hasCode(error, 'SESSION_UNLOCKED', 'SESSION_LOCKED')) throw error;
        reportFailure(errorBody(error), asJson);
        await changed(Math.min(RETRY_MS * 2 ** faults++, RESYNC_MS));
      }
    }
  });
}
