import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { errorBody, personText } from '../../../shared/errors.ts';
import { configPath } from '../../files/config-folder.ts';
import { appPaths } from '../../install/app.ts';
import { removeFromClient } from '../../install/client-config.ts';
import { removeLink } from '../../install/path-link.ts';
import { readRecord, recording, recordPath } from '../../install/record.ts';
import { unregister } from '../../install/register.ts';
import { relayFolder } from '../../ipc/announcements.ts';
import { defineCommand } from '../command.ts';
import { clientsNamed } from '../setup-clients.ts';
import { EXIT_CODES, print, printJson } from '../terminal.ts';
import { JSON_FLAG } from '../terminal-session.ts';

function removeIfEmpty(folder: string): void {
  if (existsSync(folder) && !readdirSync(folder).length) rmdirSync(folder);
}

export default defineCommand({
  summary: 'Remove what setup wrote',
  examples: ['uninstall'],
  flags: JSON_FLAG,
  async run(values) {
    const { browsers, clients, folders } = readRecord();
    const problems: string[] = [];
    for (const browser of browsers) unregister(browser);
    removeLink();
    const stuck: typeof clients = [];
    for (const written of clients) {
      try {
        for (const { section } of clientsNamed([written.id]))
          removeFromClient({ section, path: written.path }, written);
      } catch (error) {
        stuck.push(written);
        problems.push(personText(errorBody(error)));
      }
    }
    const state = ['cache', 'open-writes', 'http-token'].map((name) => configPath(name));
    for (const path of [appPaths().folder, ...state, relayFolder(), recordPath()])
      rmSync(path, { recursive: true, force: true });
    // A config that could not be edited stays on record for the next try.
    if (stuck.length) recording((record) => Object.assign(record, { clients: stuck, folders }));
    const deepestFirst = folders.toSorted((a, b) => b.length - a.length);
    for (const folder of [...deepestFirst, configPath()]) removeIfEmpty(folder);

    const removed = [
      ...browsers.map(({ name }) => name),
      ...clients.filter((client) => !stuck.includes(client)).map(({ path }) => path),
    ];
    const kept = existsSync(configPath()) ? configPath() : undefined;
    if (problems.length) process.exitCode = EXIT_CODES.INVALID_ARGUMENT;
    if (values.json) return printJson({ ok: !problems.length, removed, kept, problems });
    print(
      [removed.length ? `Removed from: ${removed.join(', ')}.` : 'Nothing was registered.', ...problems].join('\n'),
    );
    if (kept) print(`Your own files, such as the allowlist, are kept in ${kept}.`);
    print('Remove the extension at chrome://extensions. That also deletes its journal of writes.');
  },
});
