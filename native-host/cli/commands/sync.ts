import { resolve } from 'node:path';
import { errorBody, invalid } from '../../../shared/errors.ts';
import { expandHome } from '../../files/project.ts';
import { permittedPath } from '../../files/roots.ts';
import { keepSynced } from '../../server/sync/keep-synced.ts';
import { rememberOutput } from '../../server/sync/own-output.ts';
import { defineCommand } from '../command.ts';
import { show } from '../sync-report.ts';
import { reportFailure, SOME_FAILED } from '../terminal.ts';
import { TERMINAL_FLAGS, TerminalSession } from '../terminal-session.ts';

export default defineCommand({
  summary: 'Make a notebook mirror a folder',
  examples: ['sync docs --dry-run', 'sync . -n Handbook --watch'],
  words: '[path]',
  flags: {
    name: { value: 'TEXT', help: "Prefix of the sources' titles; by default the project's folder and the path" },
    'dry-run': { help: 'Only show the plan' },
    force: { help: 'Go ahead in spite of a CONFLICT; with --watch, on the first run only' },
    watch: { help: 'Keep running, and sync after each change' },
    ...TERMINAL_FLAGS,
  },
  async run(values, [given]) {
    if (!given) throw invalid('Give the folder to sync.');
    const path = resolve(expandHome(given));
    const asJson = values.json === true;
    await TerminalSession.run(values, async (terminal) => {
      await terminal.requireNotebook();
      const input = { path, name: values.name, dry_run: values['dry-run'], max_paths: Number.MAX_SAFE_INTEGER };
      async function run(isRepeat: boolean): Promise<boolean> {
        const forced = values.force && !isRepeat ? { force: true } : {};
        return show(await terminal.call('sync_folder', { ...input, ...forced }), asJson, isRepeat);
      }
      if (!values.watch) {
        if (!(await run(false))) process.exitCode = SOME_FAILED;
        return;
      }
      const roots = await terminal.session.roots();
      const { FolderWatcher } = await import('../../server/sync/watch.ts');
      const watcher = new FolderWatcher(permittedPath(path, roots), roots);
      async function runAndTell(isRepeat: boolean): Promise<void> {
        await run(isRepeat);
        if (!isRepeat) console.error('Watching for changes. Ctrl-C stops.');
      }
      rememberOutput();
      // Watching starts before the run, so that a change during it is not missed.
      await watcher.ready;
      await keepSynced(watcher, runAndTell, (error) => reportFailure(errorBody(error), asJson)).finally(() =>
        watcher.close(),
      );
    });
  },
});
