import { join, resolve } from 'node:path';
import { invalid } from '../../shared/errors.ts';
import { NATIVE_HOST } from '../../shared/product.ts';
import { writePrivate } from '../files/json-file.ts';
import { appPaths, extensionId, hostManifest, installApp } from '../install/app.ts';
import { parseCommand } from './command.ts';
import { print, printJson } from './terminal.ts';

const FLAGS = {
  'user-data-dir': { value: 'DIR', help: "The browser's user data folder" },
  json: { help: 'Print the result as JSON' },
};

export async function setup(args: string[], usage: string): Promise<void> {
  const { values } = parseCommand(args, usage, FLAGS);
  const folder = values['user-data-dir'];
  if (!folder) throw invalid("Give --user-data-dir, the browser's user data folder.");
  installApp();
  const { launcher, extension } = appPaths();
  writePrivate(join(resolve(folder), 'NativeMessagingHosts', `${NATIVE_HOST}.json`), hostManifest(launcher));
  if (values.json) printJson({ extension_dir: extension, extension_id: extensionId() });
  else print(`Open chrome://extensions, turn on Developer mode, choose "Load unpacked" and pick ${extension}`);
}
